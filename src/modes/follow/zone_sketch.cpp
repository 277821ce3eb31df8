#include "modes/follow/zone_sketch.h"

#include <algorithm>

#include "core/json.h"

namespace diorama {
namespace {

constexpr int overhead_preset = 3;
static_assert(framing_presets[overhead_preset].name == "overhead");

}  // namespace

Aabb ZoneSketch::Draft::box() const {
    const vec3 other = first.value_or(aim);
    const vec3 low = glm::min(aim, other);
    return {low, glm::max(glm::max(aim, other), low + vec3(zone_grid, height, zone_grid))};
}

void ZoneSketch::declare(Controls& controls) {
    controls.commands.push_back(
        {"sketch",
         {arg::choice("STEP", {"start", "aim", "corner", "taller", "lower", "cancel"}),
          maybe(arg::vector("from")), maybe(arg::direction("dir")),
          maybe(arg::choice("preset", preset_names()))},
         "Draws a zone between two corners, each where a ray meets the level of the character's feet.",
         [this](const Arguments& args) { return run(args); }});
    const auto drawing = [this] { return this->drawing(); };
    controls.keys.insert(controls.keys.begin(), {{"Pointer", "Aim", "sketch aim {ray}", drawing},
                                                 {"Left click", "Corner", "sketch corner {ray}", drawing},
                                                 {"Wheel up", "Taller", "sketch taller", drawing},
                                                 {"Wheel down", "Lower", "sketch lower", drawing},
                                                 {"Escape", "Cancel", "sketch cancel", drawing}});
}

Reply ZoneSketch::finish() {
    std::string name;
    for (int number = 1; name.empty() || std::ranges::find(zones_, name, &Zone::name) != zones_.end();
         ++number)
        name = fmt::format("zone_{}", number);
    zones_.push_back({name, draft_->box().center(), draft_->box().size(), draft_->preset});
    draft_.reset();
    return Json{{"name", name}};
}

Reply ZoneSketch::run(const Arguments& args) {
    const std::string step = args.text("STEP");
    if (step == "start") {
        if (!draft_) draft_ = Draft{.aim = hero_.character().feet};
        draft_->preset = static_cast<std::size_t>(args.choice("preset", overhead_preset));
        return Json();
    }
    if (!draft_) return fail("no zone is being drawn; begin with 'sketch start'");
    if (step == "cancel") {
        cancel();
    } else if (step == "taller" || step == "lower") {
        draft_->height = stepped_height(draft_->height, step == "taller");
    } else {
        if (!args.has("from") || !args.has("dir"))
            return fail("sketch {} needs from=X,Y,Z and dir=X,Y,Z", step);
        draft_->aim = grid_point_at(args.ray(), draft_->first.value_or(hero_.character().feet).y);
        if (step == "corner" && std::exchange(draft_->first, draft_->first.value_or(draft_->aim)))
            return finish();
    }
    return Json();
}

void ZoneSketch::draw(Frame& frame) const {
    if (draft_) draw_box(frame, Obb::of(draft_->box()), {0.45F, 0.7F, 1, 1}, true);
}

void ZoneSketch::report(Report& report) const {
    if (!draft_) {
        report.buttons.push_back({"Draw a zone", "sketch start"});
        return;
    }
    const vec3 size = draft_->box().size();
    report.notice = {draft_->first
                         ? fmt::format("{:.1f} by {:.1f} m, {:.1f} m high: click the opposite corner", size.x,
                                       size.z, size.y)
                         : "Click the zone's first corner"};
    report.lines.push_back({"The new zone's preset:"});
    report.buttons.clear();
    for (const FramingPreset& preset : framing_presets) {
        report.buttons.push_back({std::string(preset.name),
                                  fmt::format("sketch start preset={}", preset.name),
                                  &preset == &framing_presets[draft_->preset]});
    }
    report.buttons.push_back({"Cancel", "sketch cancel"});
}

}  // namespace diorama
