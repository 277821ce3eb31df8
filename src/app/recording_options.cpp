#include "app/recording_options.h"

#include "app/output.h"
#include "formats/text_file.h"

namespace diorama {

namespace {

/// Applies `--set` again to what is no part of the simulation. Returns the other keys, which the replay sets.
std::vector<std::string> set_looks_again(const Simulation& simulation, const RunOptions& options) {
    std::vector<std::string> overruled;
    for (const std::string& setting : options.settings) {
        const std::string key = setting.substr(0, setting.find('='));
        if (simulation.parameters().at(key).scope == Scope::simulation) {
            overruled.push_back(key);
        } else {
            (void)simulation.parameters().set(key, setting.substr(key.size() + 1));
        }
    }
    return overruled;
}

}  // namespace

Status open_replay(Session& session, const RunOptions& options) {
    if (options.replay.empty()) return {};
    Timeline& timeline = session.timeline();
    const Room* room = session.simulation().stage().world.room();
    const std::filesystem::path spare_room = room ? room->file : "";
    if (Status opened = timeline.open(options.replay, options.file.empty() ? "" : spare_room); !opened)
        return opened;
    timeline.continue_seek();

    std::vector<std::string> warnings;
    const std::string file = path_text(options.replay);
    if (timeline.was_cut_short())
        warnings.push_back(fmt::format("{}: it was cut short, and ends at tick {}", file, timeline.length()));
    for (const std::string& key : set_looks_again(session.simulation(), options)) {
        warnings.push_back(fmt::format(
            "{}: it plays with its own {}; to try another, use 'seek 0' and 'set' in a script", file, key));
    }
    print_warnings(warnings);
    return {};
}

Status finish_replay(Session& session, const RunOptions& options) {
    if (options.replay.empty()) return {};
    const Timeline& timeline = session.timeline();
    while (timeline.difference().empty() && timeline.now() < timeline.length()) session.tick();
    set_looks_again(session.simulation(), options);
    return timeline.difference().empty() ? Status() : Error{timeline.difference()};
}

Status start_recording(Session& session, const RunOptions& options) {
    return options.record.empty() ? Status() : session.timeline().record(options.record);
}

}  // namespace diorama
