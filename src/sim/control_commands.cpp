// Modes, parameters and time.
#include "core/json.h"
#include "sim/commands.h"
#include "sim/session.h"

namespace diorama {
namespace {

/// Answers name the choice that is in force, where the panel says `auto`.
Json answer_for(const Parameter& parameter, vec3 value) {
    if (parameter.device_choice && value.x == 0) value.x = static_cast<float>(parameter.device_choice());
    return parameter.to_json(value);
}

Reply parameter_value(const Simulation& simulation, std::string_view key) {
    const auto parameter = simulation.parameters().find(key);
    if (!parameter) return parameter.error();
    return Json{{"value", answer_for(**parameter, (*parameter)->get())}};
}

Reply set_parameter(const Simulation& simulation, const Arguments& args) {
    if (const Status status = simulation.parameters().set(args.text("KEY"), args.text("VALUE")); !status)
        return status.error();
    return parameter_value(simulation, args.text("KEY"));
}

Json all_parameters(const Simulation& simulation) {
    Json all = Json::array();
    for (const Parameter& parameter : simulation.parameters().all()) {
        const Argument& declared = parameter.declared;
        Json entry{{"key", parameter.key()},
                   {"value", answer_for(parameter, parameter.get())},
                   {"default", answer_for(parameter, parameter.initial)},
                   {"help", parameter.help},
                   {"unit", parameter.unit}};
        if (declared.type == Argument::Type::choice) {
            entry["choices"] = declared.choices;
        } else if (declared.type != Argument::Type::toggle) {
            entry["min"] = declared.min;
            entry["max"] = declared.max;
        }
        all.push_back(std::move(entry));
    }
    return {{"params", std::move(all)}};
}

Json run_ticks(Session& session, int count) {
    for (int i = 0; i < count; ++i) session.tick();
    return {{"tick", session.simulation().stage().tick}};
}

Json pause_time(TimeSettings& time, const Arguments& args) {
    time.paused = args.toggle("STATE", !time.paused);
    return {{"paused", time.paused}};
}

}  // namespace

void add_control_commands(Session& session, std::vector<Command>& commands) {
    Simulation& simulation = session.simulation();
    commands.push_back({"mode",
                        {arg::choice("NAME", simulation.mode_names()), arg::toggle("STATE")},
                        "Switches a mode on or off.",
                        [&](const Arguments& args) {
                            return reply_of(simulation.set_mode(args.text("NAME"), args.toggle("STATE")));
                        },
                        Effect::plays});
    commands.push_back({"set",
                        {arg::parameter("KEY"), arg::text("VALUE")},
                        "Changes a parameter.",
                        [&](const Arguments& args) { return set_parameter(simulation, args); },
                        Effect::tunes});
    commands.push_back({"get",
                        {arg::parameter("KEY")},
                        "Reports a parameter's value.",
                        [&](const Arguments& args) { return parameter_value(simulation, args.text("KEY")); },
                        Effect::asks});
    commands.push_back({"params",
                        {},
                        "Lists every parameter, with its default, range and description.",
                        [&](const Arguments&) { return all_parameters(simulation); },
                        Effect::asks});
    commands.push_back({"step",
                        {maybe(arg::integer("N", 0, largest_number))},
                        "Runs one tick, or N ticks. There are 60 in a second.",
                        [&](const Arguments& args) { return run_ticks(session, args.integer("N", 1)); },
                        Effect::seeks});
    commands.push_back({"pause",
                        {maybe(arg::toggle("STATE"))},
                        "Pauses or resumes time in the window.",
                        [&](const Arguments& args) { return pause_time(simulation.time(), args); },
                        Effect::views});
}

}  // namespace diorama
