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
                        "Ends play: every edit is kept, and everything is at its starting place.",
                        [&](const Arguments&) { return reply_of(simulation.restart()); },
                        Effect::restarts});
    commands.push_back({"undo", {}, "Takes back the last edit of the level.", [&](const Arguments&) {
                            return step_history(simulation, History::Way::undo);
                        }});
    commands.push_back(
        {"redo",
         {},
         "Makes an undone edit again, or the next that a branch of the timeline has left behind.",
         [&](const Arguments&) { return step_history(simulation, History::Way::redo); }});
    commands.push_back(
        {"adopt",
         {maybe(arg::text("NAME"))},
         "Makes the present moment the level's start, or an object's present place its starting place.",
         [&](const Arguments& args) { return adopt(simulation, args); }});
    commands.push_back(
        {"relink",
         {arg::text("OLD"), arg::text("NEW")},
         "Takes a model or a library from another file. Other missing files are looked for beside it.",
         [&](const Arguments& args) { return relink(simulation, args); }});
    commands.push_back({"level",
                        {},
                        "The steps of the history, the objects that play has moved, and the missing files.",
                        [&](const Arguments&) { return describe_level(simulation); },
                        Effect::asks});
}

}  // namespace diorama
