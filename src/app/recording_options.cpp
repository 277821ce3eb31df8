#include "app/recording_options.h"

#include "app/output.h"
#include "formats/text_file.h"
#include "sim/parameter_scope.h"

namespace diorama {

namespace {

/// `--set` has the last word on how a replay looks. Gives the keys on which it has none.
std::vector<std::string> set_looks_again(const Simulation& simulation, const RunOptions& options) {
    std::vector<std::string> overruled;
    for (const std::string& setting : options.settings) {
        const std::string key = setting.substr(0, setting.find('='));
        if (scope_of(key) == ParameterScope::simulation) {
            overruled.push_back(key);
        } else {
            (void)simulation.parameters().set(key, setting.substr(key.size() + 1));
        }
    }
    return overruled;
}

}  // namespace

Status open_replay(Simulation& simulation, const RunOptions& options) {
    if (options.replay.empty()) return {};
    Timeline& timeline = simulation.timeline();
    const std::filesystem::path spare_room = simulation.capture().room_file;
    if (Status opened = timeline.open(options.replay, options.file.empty() ? "" : spare_room); !opened)
        return opened;
    timeline.catch_up();

    std::vector<std::string> warnings;
    const std::string file = path_text(options.replay);
    if (timeline.was_cut_short())
        warnings.push_back(fmt::format("{}: it was cut short, and ends at tick {}", file, timeline.length()));
    for (const std::string& key : set_looks_again(simulation, options)) {
        warnings.push_back(fmt::format(
            "{}: it plays with its own {}; to try another, use 'seek 0' and 'set' in a script", file, key));
    }
    print_warnings(warnings);
    return {};
}

Status finish_replay(Simulation& simulation, const RunOptions& options) {
    if (options.replay.empty()) return {};
    const Timeline& timeline = simulation.timeline();
    while (timeline.difference().empty() && timeline.now() < timeline.length()) simulation.tick();
    set_looks_again(simulation, options);
    return timeline.difference().empty() ? Status() : Error{timeline.difference()};
}

Status start_recording(Simulation& simulation, const RunOptions& options) {
    return options.record.empty() ? Status() : simulation.timeline().record(options.record);
}

}  // namespace diorama
