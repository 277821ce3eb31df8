#include "app/window/settings.h"

#include <cassert>

#include "app/output.h"
#include "core/json.h"
#include "formats/text_file.h"

namespace diorama {

void Settings::load() {
    const auto complain = [&](const Error& error) {
        print_warnings({&error.message, 1});
        messages_.say(error.message, Report::Severity::bad);
    };
    auto settings = read_settings(file_);
    if (!settings) return complain(settings.error());
    saved_ = std::move(*settings);
    show();
    const std::vector<std::string> warnings = apply(saved_.parameters);
    print_warnings(warnings);
    if (const std::size_t count = saved_.parameters.size() - warnings.size(); count > 0) {
        messages_.say(fmt::format("{} as you left {}; see Settings, under Changed",
                                  count == 1 ? "One parameter is" : fmt::format("{} parameters are", count),
                                  count == 1 ? "it" : "them"),
                      Report::Severity::plain);
    }
    // Report a folder that cannot be written now, before there is any work to lose.
    if (file_.empty()) return;
    if (const Status made = make_settings_folder(file_.parent_path()); !made) complain(made.error());
}

std::filesystem::path Settings::beside(const char* name) const {
    return file_.empty() ? std::filesystem::path() : file_.parent_path() / name;
}

std::vector<std::string> Settings::apply(const ParameterValues& values) {
    std::vector<std::string> warnings;
    for (const auto& [key, value] : values) {
        const Reply set = session_.execute(fmt::format("set {} {}", as_word(key), as_word(value)));
        if (set) continue;
        warnings.push_back(
            fmt::format("{}: a value is passed over: {}", path_text(file_), set.error().message));
        messages_.log({warnings.back(), Report::Severity::bad});
    }
    return warnings;
}

void Settings::show() {
    state_.recent_files = saved_.recent_files;
    state_.tunings.clear();
    for (const auto& tuning : saved_.tunings) state_.tunings.push_back(tuning.first);
    ++state_.interface_changes;
}

Status Settings::change(const std::function<void(SavedSettings&)>& edit) {
    edit(saved_);
    show();
    const Status written = file_.empty() ? Status() : change_settings(file_, edit);
    if (!written) return fail("settings are not kept past this run: {}", written.error().message);
    return {};
}

bool Settings::note_start() {
    std::error_code ignored;
    if (file_.empty() || exists(file_, ignored)) return false;
    (void)change([](SavedSettings&) {});  // `load` has reported a folder that cannot be written.
    return true;
}

void Settings::note_recent(const std::filesystem::path& file) {
    const Status written = change([&](SavedSettings& settings) { settings.note_recent(file); });
    if (!written) messages_.log({written.error().message, Report::Severity::bad});
}

void Settings::note_tuned(std::span<const vec3> values_before, bool of_simulation) {
    constexpr double seconds_until_saved = 1;  // A slider changes its value on every frame.
    const std::vector<Parameter>& all = session_.simulation().parameters().all();
    assert(values_before.size() == all.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (all[i].get() == values_before[i] || !all[i].saved ||
            (all[i].scope == Scope::simulation && !of_simulation))
            continue;
        tuned_[std::string(all[i].key())] = all[i].changed() ? all[i].text_of(all[i].get()) : "";
        save_at_ = now_ + seconds_until_saved;
    }
}

ParameterValues Settings::own_tuning() const {
    ParameterValues values = tuned_;
    values.insert(saved_.parameters.begin(), saved_.parameters.end());
    std::erase_if(values, [&](const auto& entry) {
        const auto parameter = session_.simulation().parameters().find(entry.first);
        return !parameter || (*parameter)->scope != Scope::simulation ||
               !parse_value((*parameter)->declared, entry.second);
    });
    return values;
}

void Settings::update(double now) {
    now_ = now;
    if (now_ >= save_at_) save_tuned();
}

void Settings::save_tuned() {
    if (tuned_.empty()) return;
    const Status written = change([&](SavedSettings& settings) {
        for (const auto& [key, value] : tuned_) settings.parameters[key] = value;
        std::erase_if(settings.parameters, [](const auto& entry) { return entry.second.empty(); });
    });
    tuned_.clear();
    if (!written) messages_.log({written.error().message, Report::Severity::bad});
}

Status Settings::check_tuning(const std::string& name) const {
    if (saved_.tunings.contains(name)) return {};
    const std::vector<std::string_view> names(state_.tunings.begin(), state_.tunings.end());
    return fail("there is no tuning named '{}'{}", name, suggestion(name, names));
}

Status Settings::save_tuning(const std::string& name) {
    ParameterValues values;
    for (const Parameter& each : session_.simulation().parameters().all()) {
        if (each.changed() && each.saved) values[std::string(each.key())] = each.text_of(each.get());
    }
    return change([&](SavedSettings& settings) { settings.tunings[name] = values; });
}

Status Settings::load_tuning(const std::string& name) {
    if (Status known = check_tuning(name); !known) return known;
    ParameterValues values = saved_.tunings[name];
    for (const Parameter& each : session_.simulation().parameters().all()) {
        if (each.changed() && each.saved) values.emplace(each.key(), each.text_of(each.initial));
    }
    apply(values);
    return {};
}

Status Settings::forget_tuning(const std::string& name) {
    if (Status known = check_tuning(name); !known) return known;
    return change([&](SavedSettings& settings) { settings.tunings.erase(name); });
}

}  // namespace diorama
