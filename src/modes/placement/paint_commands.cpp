// The commands, keys and form of the paint tool.
#include "core/json.h"
#include "editor/painting/paint.h"
#include "formats/finish_json.h"
#include "formats/text_file.h"
#include "modes/command_parts.h"
#include "modes/placement/placement_mode.h"

namespace diorama {
namespace {

struct Swatch {
    std::string_view name;
    vec3 color;
};

constexpr std::array<Swatch, 18> swatches{{
    {"White", {0.95F, 0.94F, 0.92F}},
    {"Cream", {0.94F, 0.89F, 0.78F}},
    {"Sand", {0.82F, 0.73F, 0.6F}},
    {"Ochre", {0.85F, 0.65F, 0.25F}},
    {"Terracotta", {0.76F, 0.42F, 0.3F}},
    {"Red", {0.65F, 0.18F, 0.17F}},
    {"Rose", {0.89F, 0.71F, 0.69F}},
    {"Oak", {0.72F, 0.55F, 0.36F}},
    {"Walnut", {0.38F, 0.26F, 0.18F}},
    {"Light grey", {0.78F, 0.78F, 0.77F}},
    {"Slate", {0.44F, 0.48F, 0.52F}},
    {"Charcoal", {0.17F, 0.18F, 0.19F}},
    {"Sage", {0.62F, 0.7F, 0.58F}},
    {"Forest", {0.2F, 0.38F, 0.28F}},
    {"Teal", {0.2F, 0.5F, 0.52F}},
    {"Sky", {0.66F, 0.78F, 0.87F}},
    {"Navy", {0.16F, 0.23F, 0.4F}},
    {"Plum", {0.42F, 0.27F, 0.42F}},
}};

struct Pattern {
    std::string_view label;
    std::string_view file;
    float tile = 1;
};

constexpr std::array<Pattern, 4> patterns{{{"Planks", "planks.png", 2},
                                           {"Brick", "brick.png", 1},
                                           {"Floor tiles", "floor_tiles.png", 0.6F},
                                           {"Wall tiles", "wall_tiles.png", 0.6F}}};

std::filesystem::path pattern_file(const Stage& stage, std::string_view file) {
    return whole_path(stage.asset_folder / "apartment" / "textures" / file);
}

/// `coat`, changed by `color=`, `image=` and `tile=`. A colour alone drops the image, and an image the
/// colour.
Result<Coat> coat_from(const Stage& stage, const Arguments& args, Coat coat) {
    if (args.has("color") || args.has("image"))
        coat = {.color = args.vector("color", vec3(1)), .tile = coat.tile};
    if (args.has("image")) {
        const std::string name = args.text("image");
        const auto pattern = std::ranges::find_if(
            patterns, [&](const Pattern& each) { return name == fmt::format("builtin:{}", each.file); });
        coat.image_file =
            pattern == patterns.end() ? whole_path(path_from_text(name)) : pattern_file(stage, pattern->file);
        if (pattern != patterns.end()) coat.tile = pattern->tile;
        const auto image = stage.sources.image(coat.image_file);
        if (!image) return image.error();
        coat.image = *image;
    }
    coat.tile = args.number("tile", coat.tile);
    return coat;
}

Result<PaintTarget> paint_target(const World& world, const Arguments& args) {
    const auto ray = optional_ray(args);
    if (!ray) return ray.error();
    if (args.has("NAME") == ray->has_value()) return fail("give a NAME, or from= and dir=");
    if (*ray) {
        auto target = paint_target_along(world, **ray, args.toggle("whole"));
        if (!target) return fail("there is nothing to paint there");
        if (args.has("material")) target = {target->object, args.text("material")};
        return *target;
    }
    const auto named = world.named(args.text("NAME"));
    if (!named) return named.error();
    return PaintTarget{(*named)->id, args.text("material")};
}

Reply run_paint(Stage& stage, Editor& editor, const Arguments& args) {
    auto target = paint_target(stage.world, args);
    if (!target) return target.error();
    const bool strips = args.toggle("strip");
    const bool is_given = args.has("color") || args.has("image");
    if (strips && is_given) return fail("strip= goes without color= and image=");
    if (!strips && !is_given && args.has("NAME")) return fail("give color=, image= or strip=on");
    const auto coat = coat_from(stage, args, is_given ? Coat() : editor.state.brush);
    if (!coat) return coat.error();
    if (!args.has("NAME") && !args.has("material")) {
        const ObjectId met = target->object;
        target = target_on_piece(stage.world, editor.rules_of, *target, args.ray(), !strips);
        if (target->object != met) editor.state.stacks.accept_changes();
    }
    if (const Status painted = paint(stage.world, *target, strips ? std::nullopt : std::optional(*coat));
        !painted)
        return painted.error();
    const std::string& name = stage.world[target->object].name;
    stage.history.name_step(name, (strips ? "strip " : "paint ") + name);
    return Json{{"name", name},
                {"material", text_or_null(target->material)},
                {"materials", material_names(stage.world, target->object)}};
}

}  // namespace

Report::Form PlacementMode::paint_form() const {
    const Coat& brush = state_.brush;
    Report::Form form{
        .title = "Paint",
        .lines = {{brush.image_file.empty() ? "A plain colour" : path_text(brush.image_file.filename())}},
        .fields = {{"Colour", "brush color=", {brush.color.r, brush.color.g, brush.color.b}, {}, true},
                   {"Tile, m", "brush tile=", {brush.tile}}}};
    for (const auto& [name, color] : swatches) {
        form.buttons.push_back({"", "brush color=" + as_word(color),
                                brush.color == color && brush.image_file.empty(), name, color});
    }
    for (const Pattern& pattern : patterns) {
        form.buttons.push_back({std::string(pattern.label),
                                fmt::format("brush image=builtin:{}", pattern.file),
                                brush.image_file == pattern_file(stage_, pattern.file)});
    }
    form.buttons.push_back({"Image…", "browse image then=\"brush image=\"", false,
                            "A file of your own. With a tile of 0 it is stretched over the surface once."});
    return form;
}

void PlacementMode::declare_paint_commands(Controls& controls) {
    const Argument color = maybe(arg::vector("color", 0, 1));
    const Argument image = maybe(arg::text("image"));
    const Argument tile = maybe(arg::number("tile", 0, largest_tile));
    const auto load_brush = [this](const Arguments& args) -> Reply {
        const auto coat = coat_from(stage_, args, state_.brush);
        if (!coat) return coat.error();
        state_.brush = *coat;
        return Json();
    };
    controls.commands.insert(
        controls.commands.end(),
        {{.verb = "paint",
          .arguments = {maybe(arg::text("NAME")), color, maybe(arg::text("material")), image, tile,
                        maybe(arg::vector("from")), maybe(arg::direction("dir")), maybe(arg::toggle("whole")),
                        maybe(arg::toggle("strip"))},
          .help = "Paints an object, one of its materials, or the wall, floor or material that a ray hits. "
                  "strip=on removes the paint.",
          .run = [this](const Arguments& args) { return run_paint(stage_, editor_, args); },
          .in_any_mode = true},
         {"brush",
          {color, image, tile},
          "Sets the colour or image that the paint tool applies. tile= is the width of one repeat of the "
          "image, in metres.",
          load_brush,
          Effect::looks}});
    const auto painting = [this] { return editor_.is_using(Tool::paint); };
    controls.keys.insert(controls.keys.end(),
                         {{"Left click", "Paint", "paint {ray}", painting},
                          {"Shift+Left click", "Paint all of it", "paint {ray} whole=on", painting},
                          {"Right click", "Strip", "paint {ray} strip=on", painting}});
}

}  // namespace diorama
