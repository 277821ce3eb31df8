#include "core/json.h"
#include "formats/text_file.h"
#include "sim/commands.h"
#include "sim/session.h"

namespace diorama {
namespace {

Reply record_to_file(Session& session, const std::string& name) {
    Timeline& timeline = session.timeline();
    SessionEvent event{SessionEvent::Kind::recording_started, path_from_text(name)};
    const bool stops = name == "off";
    if (stops)
        event = {SessionEvent::Kind::recording_stopped,
                 timeline.recorded_file() ? *timeline.recorded_file() : ""};
    const Status status = stops ? timeline.stop_recording() : timeline.record(event.file);
    if (status) session.event = std::move(event);
    return reply_of(status);
}

Reply replay_file(Session& session, const std::string& name) {
    const Status opened = session.timeline().open(path_from_text(name));
    if (opened) session.event = {SessionEvent::Kind::replay_started};
    return reply_of(opened);
}

Reply seek_tick(Session& session, const Arguments& args) {
    Timeline& timeline = session.timeline();
    const std::int64_t tick = args.has("TICK") ? args.integer("TICK") : timeline.length();
    if (tick > timeline.length()) return fail("the timeline ends at tick {}", timeline.length());
    const std::int64_t target = tick < 0 ? std::max<std::int64_t>(timeline.now() + tick, 0) : tick;
    if (const Status possible = timeline.check_seek(target); !possible) return possible.error();
    timeline.seek(target);
    session.event = {SessionEvent::Kind::sought};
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

void add_timeline_commands(Session& session, std::vector<Command>& commands) {
    Timeline& timeline = session.timeline();
    constexpr double most_ticks = std::numeric_limits<int>::max();
    commands.push_back({"record",
                        {arg::text("FILE")},
                        "Writes the run to a file, from its first tick until 'record off'.",
                        [&](const Arguments& args) { return record_to_file(session, args.text("FILE")); },
                        Effect::asks});
    commands.push_back({"replay",
                        {arg::text("FILE")},
                        "Opens a recording at its start. It then plays as time passes.",
                        [&](const Arguments& args) { return replay_file(session, args.text("FILE")); },
                        Effect::replaces,
                        discards_as("A replay")});
    commands.push_back({"seek",
                        {maybe(arg::integer("TICK", -most_ticks, most_ticks))},
                        "Goes to a tick of the timeline. A negative number goes back that many ticks, and no "
                        "number goes to the end.",
                        [&](const Arguments& args) { return seek_tick(session, args); },
                        Effect::seeks});
    commands.push_back(
        {"take_over",
         {},
         "Discards the timeline after the current tick. The edits in that part can still be redone.",
         [&](const Arguments&) {
             session.take_over();
             return timeline_state(timeline);
         },
         Effect::replaces});
    commands.push_back({"timeline",
                        {},
                        "Reports the current tick, the last tick, and where a replay first differed.",
                        [&](const Arguments&) { return timeline_state(timeline); },
                        Effect::asks});
}

}  // namespace diorama
