#include "core/json.h"
#include "formats/text_file.h"
#include "sim/commands.h"
#include "sim/simulation.h"

namespace diorama {
namespace {

Reply record_to_file(Timeline& timeline, const std::string& file) {
    return reply_of(file == "off" ? timeline.stop_recording() : timeline.record(path_from_text(file)));
}

Reply seek_tick(Timeline& timeline, const Arguments& args) {
    const std::int64_t tick = args.has("TICK") ? args.integer("TICK") : timeline.length();
    if (tick > timeline.length()) return fail("the timeline ends at tick {}", timeline.length());
    const std::int64_t target = tick < 0 ? std::max<std::int64_t>(timeline.now() + tick, 0) : tick;
    if (const Status possible = timeline.check_seek(target); !possible) return possible.error();
    timeline.seek(target);
    return Json();
}

}  // namespace

Json timeline_state(const Timeline& timeline) {
    const std::filesystem::path* file = timeline.recorded_file();
    return {{"now", timeline.now()},
            {"length", timeline.length()},
            {"differs", text_or_null(timeline.difference())},
            {"recording", file ? Json(path_text(*file)) : Json()}};
}

void add_timeline_commands(Simulation& simulation, std::vector<Command>& commands) {
    Timeline& timeline = simulation.timeline();
    constexpr double most_ticks = std::numeric_limits<int>::max();
    commands.push_back({"record",
                        {arg::text("FILE")},
                        "Writes the whole run so far to a file, and all that follows until 'record off'.",
                        [&](const Arguments& args) { return record_to_file(timeline, args.text("FILE")); },
                        true});
    commands.push_back(
        {"replay",
         {arg::text("FILE")},
         "Goes to the start of a recording, which then plays as time passes.",
         [&](const Arguments& args) { return reply_of(timeline.open(path_from_text(args.text("FILE")))); }});
    commands.push_back({"seek",
                        {maybe(arg::integer("TICK", -most_ticks, most_ticks))},
                        "Goes to a tick of the timeline; below 0, back by so many; left out, to its end.",
                        [&](const Arguments& args) { return seek_tick(timeline, args); }});
    commands.push_back(
        {"take_over", {}, "Drops the part of the timeline that lies ahead.", [&](const Arguments&) {
             timeline.drop_future();
             return timeline_state(timeline);
         }});
    commands.push_back({"timeline",
                        {},
                        "The present tick, the last one, and where a replay first differed.",
                        [&](const Arguments&) { return timeline_state(timeline); },
                        true});
}

}  // namespace diorama
