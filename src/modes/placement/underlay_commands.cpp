// The image of a floor plan: laying it down, and scaling it by a known length.
#include "core/json.h"
#include "editor/painting/underlay.h"
#include "formats/text_file.h"
#include "modes/placement/placement_mode.h"

namespace diorama {
namespace {

Status scale_by_length(World& world, const Object& underlay, Ruler& ruler, vec2 from, vec2 to, float length) {
    const float drawn = glm::distance(from, to);
    if (drawn < 0.001F) return fail("the two ends of the length must differ");
    const float factor = length / drawn;
    const vec3 about(from.x, underlay.pose.position.y, from.y);
    if (Status scaled = scale_underlay(world, factor, about); !scaled) return scaled;
    if (auto& line = ruler.line) {
        for (vec3* end : {&line->from, &line->to}) *end = about + (*end - about) * vec3(factor, 1, factor);
    }
    ruler.typed.clear();
    return {};
}

Json underlay_reply(const Object& underlay) {
    return Json{{"size", {json_of(underlay.size.x), json_of(underlay.size.z)}}};
}

Reply run_scale_underlay(Editor& editor, const Arguments& /*args*/) {
    Ruler& ruler = editor.state.ruler;
    const Object* underlay = find_underlay(editor.world);
    if (!underlay || !ruler.line) return fail("lay the ruler on a floor plan first");
    const auto length = parse_value(arg::number("length", 0.001), ruler.typed);
    if (!length) return fail("type how long the ruler's line is in metres, and not '{}'", ruler.typed);
    const Ruler::Line line = *ruler.line;
    const Status scaled = scale_by_length(editor.world, *underlay, ruler, {line.from.x, line.from.z},
                                          {line.to.x, line.to.z}, static_cast<float>(length->x));
    if (!scaled) return scaled.error();
    ruler.is_growing = false;
    editor.history.name_step(underlay->name, "scale the floor plan");
    return underlay_reply(*underlay);
}

Reply run_underlay(Stage& stage, Ruler& ruler, const Arguments& args) {
    World& world = stage.world;
    if (args.has("from") != args.has("to") || args.has("from") != args.has("length"))
        return fail("from=, to= and length= go together");
    if (args.has("length") && (args.has("FILE") || args.has("width")))
        return fail("from=, to= and length= scale an image that lies already, and take no FILE or width=");
    if (args.has("FILE")) {
        const std::filesystem::path file = whole_path(path_from_text(args.text("FILE")));
        const auto image = stage.sources.image(file);
        if (!image) return image.error();
        if (const Status laid = lay_underlay(world, file, *image); !laid) return laid.error();
    }
    const Object* underlay = find_underlay(world);
    if (!underlay) return fail("there is no floor plan; give its image first");
    Status scaled;
    if (args.has("width")) {
        // Just within the limits, so that rounding cannot refuse it once the image is laid.
        const float width = std::clamp(args.number("width"), 0.1000001F, 999.999F);
        scaled = scale_underlay(world, width / underlay->size.x, underlay->pose.position);
    }
    if (args.has("length"))
        scaled = scale_by_length(world, *underlay, ruler, args.pair("from"), args.pair("to"),
                                 args.number("length"));
    if (!scaled) return scaled.error();
    stage.history.name_step(underlay->name, args.has("FILE") ? "lay the floor plan" : "scale the floor plan");
    return underlay_reply(*underlay);
}

}  // namespace

void add_underlay_to(Report& report, const Editor& editor) {
    const Object* underlay = find_underlay(editor.world);
    if (!editor.is_using(Tool::wall) && !(underlay && editor.is_using(Tool::ruler))) return;
    Report::Form form{.title = "Floor plan",
                      .buttons = {{"Image…", "browse image then=\"underlay \"", false,
                                   "Lays a scan or a photo of a floor plan under the plan view, to trace."}}};
    const Ruler& ruler = editor.state.ruler;
    if (underlay && ruler.line && !ruler.is_growing) {
        const auto& [from, to] = *ruler.line;
        form.lines = {{"Type how long the ruler's line really is, and press Enter."}};
        form.fields = {{"Length",
                        fmt::format("underlay from={},{} to={},{} length=", from.x, from.z, to.x, to.z),
                        {glm::distance(vec2(from.x, from.z), vec2(to.x, to.z))}}};
    } else if (underlay) {
        form.lines = {{"To scale it, lay the Ruler along a length that you know."}};
        form.fields = {{"Width", "underlay width=", {underlay->size.x}}};
    }
    if (underlay) form.buttons.push_back({"Remove", "remove " + underlay->name});
    report.forms.push_back(std::move(form));
}

void PlacementMode::declare_underlay_commands(Controls& controls) {
    controls.commands.push_back(
        {.verb = "underlay",
         .arguments = {maybe(arg::text("FILE")), maybe(arg::number("width", 0.1, 1000)),
                       maybe(arg::plan_point("from")), maybe(arg::plan_point("to")),
                       maybe(arg::number("length", 0.001))},
         .help = "Puts an image of a floor plan under the plan view, or scales it: to width=, or so that "
                 "from= and to= are length= apart.",
         .run = [this](const Arguments& args) { return run_underlay(stage_, state_.ruler, args); },
         .in_any_mode = true});
    controls.commands.push_back(
        {"scale_underlay",
         {},
         "Scales the floor plan image so that the ruler's line has the length typed with build_length.",
         on_editor(run_scale_underlay)});
}

}  // namespace diorama
