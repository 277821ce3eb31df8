// Modes, parameters and time.
#include "core/json.h"
#include "sim/commands.h"
#include "sim/simulation.h"

namespace diorama {
namespace {

Reply parameter_value(const ParameterTable& table, std::string_view key) {
    const auto parameter = table.find(key);
    if (!parameter) return parameter.error();
    return Json{{"value", (*parameter)->to_json((*parameter)->get())}};
}

Reply set_parameter(const ParameterTable& table, const Arguments& args) {
    if (const Status status = table.set(args.text("KEY"), args.text("VALUE")); !status) return status.error();
    return parameter_value(table, args.text("KEY"));
}

Json all_parameters(const ParameterTable& table) {
    Json all = Json::array();
    for (const Parameter& parameter : table.all()) {
        const Argument& declared = parameter.declared;
        Json entry{{"key", parameter.key()},
                   {"value", parameter.to_json(parameter.get())},
                   {"default", parameter.to_json(parameter.initial)},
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

Json run_ticks(Simulation& simulation, int count) {
    for (int i = 0; i < count; ++i) simulation.tick();
    return {{"tick", simulation.stage().tick}};
}

Json pause_time(TimeSettings& time, const Arguments& args) {
    time.paused = args.toggle("STATE", !time.paused);
    return {{"paused", time.paused}};
}

}  // namespace

void add_control_commands(Simulation& simulation, std::vector<Command>& commands) {
    const ParameterTable& table = simulation.parameters();
    commands.push_back(
        {"mode",
         {arg::choice("NAME", {"visibility", "follow", "placement", "portals"}), arg::toggle("STATE")},
         "Switches a mode on or off.",
         [&](const Arguments& args) {
             return reply_of(simulation.set_mode(args.text("NAME"), args.toggle("STATE")));
         }});
    commands.push_back(
        {"set", {arg::text("KEY"), arg::text("VALUE")}, "Changes a parameter.", [&](const Arguments& args) {
             return set_parameter(table, args);
         }});
    commands.push_back({"get",
                        {arg::text("KEY")},
                        "A parameter's value.",
                        [&](const Arguments& args) { return parameter_value(table, args.text("KEY")); },
                        true});
    commands.push_back({"params",
                        {},
                        "Every parameter, with its default, range and help.",
                        [&](const Arguments&) { return all_parameters(table); },
                        true});
    commands.push_back({"step",
                        {maybe(arg::integer("N", 0, largest_number))},
                        "Runs one tick, or N; there are 60 in a second.",
                        [&](const Arguments& args) { return run_ticks(simulation, args.integer("N", 1)); }});
    commands.push_back({"pause",
                        {maybe(arg::toggle("STATE"))},
                        "Stops time in the window, or starts it again.",
                        [&](const Arguments& args) { return pause_time(simulation.time(), args); }});
}

}  // namespace diorama
