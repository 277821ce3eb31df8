// Measuring, by the pointer or between two given points.
#include "core/json.h"
#include "modes/command_parts.h"
#include "modes/placement/placement_mode.h"

namespace diorama {
namespace {

Json ruler_reply(const Ruler& ruler) {
    if (!ruler.line) return {{"length", Json()}};
    return {{"length", json_of(ruler.line->length())},
            {"a", json_of(ruler.line->from)},
            {"b", json_of(ruler.line->to)}};
}

Reply run_ruler(Editor& editor, const Arguments& args) {
    Ruler& ruler = editor.state.ruler;
    if (args.text("STEP") == "clear") {
        ruler = {};
        return ruler_reply(ruler);
    }
    const auto ray = required_ray(args, "measure");
    if (!ray) return ray.error();
    ruler.aim(editor.world, *ray);
    if (args.text("STEP") == "click") ruler.click();
    return ruler_reply(ruler);
}

Reply run_measure(Editor& editor, const Arguments& args) {
    editor.state.ruler = {Ruler::Line{args.vector("a"), args.vector("b")}};
    return ruler_reply(editor.state.ruler);
}

}  // namespace

void PlacementMode::declare_ruler_commands(Controls& controls) {
    controls.commands.push_back(
        {.verb = "ruler",
         .arguments = {arg::choice("STEP", {"aim", "click", "clear"}), maybe(arg::vector("from")),
                       maybe(arg::direction("dir"))},
         .help = "Measures between two clicks, which snap to walls, edges and corners.",
         .run = on_editor(run_ruler),
         .effect = Effect::looks,
         .in_any_mode = true});
    controls.commands.push_back({.verb = "measure",
                                 .arguments = {arg::vector("a"), arg::vector("b")},
                                 .help = "Lays the ruler between two points.",
                                 .run = on_editor(run_measure),
                                 .effect = Effect::looks,
                                 .in_any_mode = true});
    const auto measuring = [this] { return editor_.is_using(Tool::ruler); };
    // Before the key that puts the tool down.
    controls.keys.insert(controls.keys.begin(),
                         {{"Pointer", "Aim", "ruler aim {ray}", measuring},
                          {"Left click", "Measure", "ruler click {ray}", measuring},
                          {"Escape", "Clear the ruler", "ruler clear",
                           [this, measuring] { return measuring() && state_.ruler.line.has_value(); }}});
}

}  // namespace diorama
