// What the workbench remembers: recent files, the parameters that a person has changed, and named tunings.
#include "app/output.h"
#include "app/window/workbench.h"
#include "core/json.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

/// The speed of time and the storey belong to the moment.
bool is_remembered(const Parameter& parameter) {
    return parameter.key() != "time.speed" && parameter.key() != "view.storey";
}

/// Gives a warning for each that is passed over, being no longer known, or out of range.
std::vector<std::string> apply_values(Simulation& simulation, const ParameterValues& values,
                                      const std::filesystem::path& file) {
    std::vector<std::string> warnings;
    for (const auto& [key, value] : values) {
        const Reply set = simulation.execute(fmt::format("set {} {}", as_word(key), as_word(value)));
        if (!set)
            warnings.push_back(
                fmt::format("{}: a value is passed over: {}", path_text(file), set.error().message));
    }
    return warnings;
}

}  // namespace

void Workbench::read_saved_settings() {
    const auto complain = [&](const Error& error) {
        print_warnings({&error.message, 1});
        say(error.message, Report::Severity::bad);
    };
    auto settings = read_settings(settings_file_);
    if (!settings) return complain(settings.error());
    settings_ = std::move(*settings);
    list_settings();
    const std::vector<std::string> warnings = apply_values(simulation_, settings_.parameters, settings_file_);
    print_warnings(warnings);
    for (const std::string& warning : warnings) log({warning, Report::Severity::bad});
    if (const std::size_t count = settings_.parameters.size() - warnings.size(); count > 0) {
        say(fmt::format("{} as you left {}; see Settings, under Changed",
                        count == 1 ? "One parameter is" : fmt::format("{} parameters are", count),
                        count == 1 ? "it" : "them"),
            Report::Severity::plain);
    }
    // Now, before there is any work to lose.
    if (settings_file_.empty()) return;
    if (const Status made = make_settings_folder(settings_file_.parent_path()); !made) complain(made.error());
}

void Workbench::list_settings() {
    state_.recent_files = settings_.recent_files;
    state_.tunings.clear();
    for (const auto& tuning : settings_.tunings) state_.tunings.push_back(tuning.first);
    ++interface_changes_;
}

Status Workbench::remember(const std::function<void(SavedSettings&)>& change) {
    change(settings_);
    list_settings();
    const Status saved = settings_file_.empty() ? Status() : change_settings(settings_file_, change);
    if (!saved) return fail("settings are not kept past this run: {}", saved.error().message);
    return {};
}

void Workbench::note_recent(const std::filesystem::path& file) {
    const Status saved = remember([&](SavedSettings& settings) { settings.note_recent(file); });
    if (!saved) log({saved.error().message, Report::Severity::bad});
}

void Workbench::note_tuned(std::span<const vec3> values_before) {
    constexpr double seconds_until_saved = 1;  // A slider changes its value on every frame.
    const std::vector<Parameter>& all = simulation_.parameters().all();
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (all[i].get() == values_before[i] || !is_remembered(all[i])) continue;
        tuned_[std::string(all[i].key())] = all[i].changed() ? all[i].text_of(all[i].get()) : "";
        save_tuned_at_ = now_ + seconds_until_saved;
    }
}

void Workbench::save_tuned() {
    if (tuned_.empty()) return;
    const Status saved = remember([&](SavedSettings& settings) {
        for (const auto& [key, value] : tuned_) settings.parameters[key] = value;
        std::erase_if(settings.parameters, [](const auto& entry) { return entry.second.empty(); });
    });
    tuned_.clear();
    if (!saved) log({saved.error().message, Report::Severity::bad});
}

Reply Workbench::use_tuning(const Arguments& args) {
    const std::string action = args.text("ACTION");
    const std::string name = args.text("NAME");
    if (name.empty()) return fail("a tuning needs a name");
    const std::vector<Parameter>& all = simulation_.parameters().all();
    if (action == "save") {
        ParameterValues values;
        for (const Parameter& each : all) {
            if (each.changed() && is_remembered(each))
                values[std::string(each.key())] = each.text_of(each.get());
        }
        return reply_of(remember([&](SavedSettings& settings) { settings.tunings[name] = values; }));
    }

    const auto tuning = settings_.tunings.find(name);
    if (tuning == settings_.tunings.end()) {
        const std::vector<std::string_view> names(state_.tunings.begin(), state_.tunings.end());
        return fail("there is no tuning named '{}'{}", name, suggestion(name, names));
    }
    if (action == "forget")
        return reply_of(remember([&](SavedSettings& settings) { settings.tunings.erase(name); }));
    ParameterValues values = tuning->second;
    for (const Parameter& each : all) {
        if (each.changed() && is_remembered(each)) values.emplace(each.key(), each.text_of(each.initial));
    }
    for (std::string& warning : apply_values(simulation_, values, settings_file_))
        log({std::move(warning), Report::Severity::bad});
    return Json();
}

}  // namespace diorama
