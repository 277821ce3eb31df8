#include "app/window/own_catalogue.h"

#include "core/json.h"
#include "formats/text_file.h"
#include "modes/placement/placement_mode.h"

namespace diorama {

bool OwnCatalogue::available() const {
    return session_.simulation().mode<PlacementMode>() != nullptr;
}

void OwnCatalogue::open_when_needed() {
    const Timeline& timeline = session_.timeline();
    if (opened_in_ == timeline.restarts() || timeline.in_the_past() || file_.empty() || !available()) return;
    opened_in_ = timeline.restarts();
    if (const Reply opened = session_.execute("own_items open " + as_word(path_text(file_))); !opened)
        messages_.say(opened.error().message + ". Imports and edits will not be saved.",
                      Report::Severity::bad);
}

Reply OwnCatalogue::add_items(const std::string& path, const std::optional<std::string>& unit,
                              const Execute& execute) {
    const bool was_on = available();
    if (Reply on = execute("mode placement on"); !on) return on;
    Reply reply = execute(fmt::format("import {}{}", as_word(path), unit ? " unit=" + as_word(*unit) : ""));
    if (!reply) {
        if (!was_on) (void)execute("mode placement off");
        return reply;
    }
    const auto [ids, warnings] = session_.simulation().mode<PlacementMode>()->state().last_import;
    for (const std::string& warning : warnings) messages_.log({warning, Report::Severity::bad});
    if (ids.size() == 1) (void)execute("pick " + as_word(ids[0]));
    messages_.say(
        fmt::format(
            "Imported {} item{}{}", ids.size(), ids.size() == 1 ? "" : "s",
            warnings.empty() ? "" : fmt::format("; the console tells of {} left out", warnings.size())),
        Report::Severity::good);
    return reply;
}

}  // namespace diorama
