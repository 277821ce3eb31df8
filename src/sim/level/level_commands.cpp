// The level as a document: restarting play, adopting what play has done, the history, and missing files.
#include "core/json.h"
#include "formats/text_file.h"
#include "modes/command_parts.h"
#include "sim/commands.h"
#include "sim/level/missing_files.h"
#include "sim/session.h"

namespace diorama {
namespace {

Reply step_history(Simulation& simulation, History::Way way) {
    const auto step = simulation.step_history(way);
    if (!step) return step.error();
    return Json{{"name", step->name}, {"step", step->label}};
}

Reply adopt(Simulation& simulation, const Arguments& args) {
    if (!args.has("NAME")) {
        simulation.adopt_moment();
        return Json();
    }
    World& world = simulation.stage().world;
    const auto named = world.named(args.text("NAME"));
    if (!named) return named.error();
    if (!can_be_in_level(world, **named))
        return fail("'{}' is no part of the level; 'spawn' moves the start", (*named)->name);
    const Object& object = (*named)->body ? world[(*named)->body] : **named;
    simulation.stage().history.name_step(object.name, "adopt " + object.name);
    world.place(object.id, Pose(object.pose));
    return Json();
}

Reply relink(Simulation& simulation, const Arguments& args) {
    Stage& stage = simulation.stage();
    const auto step = relinking(stage.history.level, path_from_text(args.text("OLD")),
                                path_from_text(args.text("NEW")), stage.sources);
    if (!step) return step.error();
    simulation.make(*step);
    return Json{{"objects", step->edits.size()}};
}

Json describe_level(const Simulation& simulation) {
    const Stage& stage = simulation.stage();
    const auto labels = [](const auto& steps) {
        Json list = Json::array();
        for (const auto& step : steps) list.push_back(step->label);
        return list;
    };
    const History::Steps& undone = stage.history.undone();
    Json missing = Json::array();
    for (const auto& [file, objects] : missing_files(stage.history.level)) missing.push_back(path_text(file));
    return {{"done", labels(stage.history.done())},
            {"undone", labels(History::Steps(undone.rbegin(), undone.rend()))},
            {"left_behind", labels(stage.history.left_behind())},
            {"played", names_of(stage.world, changed_by_play(stage.history.level, stage.world))},
            {"missing", std::move(missing)}};
}

}  // namespace

void add_level_commands(Session& session, std::vector<Command>& commands) {
    Simulation& simulation = session.simulation();
    commands.push_back({"restart",
                        {},
                        "Restarts play: keeps every edit, and returns everything to its starting place.",
                        [&](const Arguments&) { return reply_of(simulation.restart()); },
                        Effect::restarts});
    commands.push_back({"undo", {}, "Undoes the last edit of the level.", [&](const Arguments&) {
                            return step_history(simulation, History::Way::undo);
                        }});
    commands.push_back(
        {"redo",
         {},
         "Redoes an undone edit, or the next edit that was left behind when you played on from the past.",
         [&](const Arguments&) { return step_history(simulation, History::Way::redo); }});
    commands.push_back({"adopt",
                        {maybe(arg::text("NAME"))},
                        "Makes the current state of play the level's starting state. With a name, does so "
                        "for that object's position only.",
                        [&](const Arguments& args) { return adopt(simulation, args); }});
    commands.push_back({"relink",
                        {arg::text("OLD"), arg::text("NEW")},
                        "Points a missing model or library to another file, and looks for other missing "
                        "files in the same folder.",
                        [&](const Arguments& args) { return relink(simulation, args); }});
    commands.push_back({"level",
                        {},
                        "Lists the undo history, the objects that play has moved, and the missing files.",
                        [&](const Arguments&) { return describe_level(simulation); },
                        Effect::asks});
}

}  // namespace diorama
