// The user's own catalogue in the window: where it is kept, and imports from the browser or by a drop.
#include <algorithm>

#include "app/window/workbench.h"
#include "core/json.h"
#include "formats/furniture_library.h"
#include "formats/recording/recording_file.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

bool can_import(const Simulation& simulation) {
    return std::ranges::any_of(simulation.sections(), [](const Section& section) {
        return section.on && find_verb(section.commands, "import") != nullptr;
    });
}

}  // namespace

void Workbench::open_own_items() {
    if (own_items_opened_ || in_the_past() || settings_file_.empty() || !can_import(simulation_)) return;
    own_items_opened_ = true;
    const std::filesystem::path file = settings_file_.parent_path() / "catalogue.json";
    if (const Reply opened = simulation_.execute("own_items open " + as_word(path_text(file))); !opened)
        say(opened.error().message + ". Imports and edits will not be saved.", Report::Severity::bad);
}

Reply Workbench::add_items(const Arguments& args) {
    const bool was_on = can_import(simulation_);
    if (Reply on = execute("mode placement on"); !on) return on;
    Reply reply = execute(fmt::format("import {}{}", as_word(args.text("PATH")),
                                      args.has("unit") ? " unit=" + as_word(args.text("unit")) : ""));
    if (!reply) {
        if (!was_on) (void)execute("mode placement off");
        return reply;
    }
    const Json& ids = (*reply)["ids"];
    const Json& warnings = (*reply)["warnings"];
    for (const Json& warning : warnings) log({warning.get<std::string>(), Report::Severity::bad});
    if (ids.size() == 1) (void)execute("pick " + as_word(ids[0].get<std::string>()));
    say(fmt::format(
            "Imported {} item{}{}", ids.size(), ids.size() == 1 ? "" : "s",
            warnings.empty() ? "" : fmt::format("; the console tells of {} left out", warnings.size())),
        Report::Severity::good);
    return reply;
}

void Workbench::take_dropped(const std::string& file) {
    const std::filesystem::path path = path_from_text(file);
    const bool on_catalogue = state_.browsing == FileAction::import_items ||
                              (can_import(simulation_) && state_.layout.panel.contains(state_.pointer));
    std::error_code unused;
    const bool is_furniture = is_furniture_library(path) || std::filesystem::is_directory(path, unused) ||
                              (on_catalogue && path.extension() != ".json" && !is_recording_file(path));
    if (is_furniture) state_.browsing.reset();
    run({(is_furniture ? "add_items " : "open ") + as_word(file)});
}

}  // namespace diorama
