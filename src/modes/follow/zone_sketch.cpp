#include "modes/follow/zone_sketch.h"

#include <algorithm>

#include "core/json.h"
#include "editor/handles/box_handles.h"
#include "modes/command_parts.h"

namespace diorama {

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
         "Draws a camera zone between two corners. Each corner is where a ray crosses the height of the "
         "character's feet.",
         [this](const Arguments& args) { return run(args); }});
    const auto drawing = [this] { return this->drawing(); };
    controls.keys.insert(controls.keys.begin(), {{"Pointer", "Aim", "sketch aim {ray}", drawing},
                                                 {"Left click", "Corner", "sketch corner {ray}", drawing},
                                                 {"Wheel up", "Taller", "sketch taller", drawing},
                                                 {"Wheel down", "Lower", "sketch lower", drawing},
                                                 {"Escape", "Cancel", "sketch cancel", drawing}});
}

Reply ZoneSketch::finish(const Draft& draft) {
    std::string name;
    for (int number = 1; name.empty() || std::ranges::find(zones_, name, &Zone::name) != zones_.end();
         ++number)
        name = fmt::format("zone_{}", number);
    const Status put = put_zone(zones_, {name, draft.box().center(), draft.box().size(), draft.preset});
    if (!put) return put.error();
    draft_.reset();
    return Json{{"name", name}};
}

Reply ZoneSketch::run(const Arguments& args) {
    const std::string step = args.text("STEP");
    if (step == "start") {
        if (!draft_) draft_ = Draft{.aim = hero_.character().feet};
        draft_->preset = args.has("preset") ? args.text("preset") : "overhead";
        return Json();
    }
    if (!draft_) return fail("no zone is being drawn; begin with 'sketch start'");
    if (step == "cancel") {
        cancel();
    } else if (step == "taller" || step == "lower") {
        draft_->height = stepped_height(draft_->height, step == "taller");
    } else {
        const auto ray = required_ray(args, "sketch " + step);
        if (!ray) return ray.error();
        Draft aimed = *draft_;
        // Not what the ray hits, which is often a wall that the player sees through.
        aimed.aim = grid_point_at(*ray, aimed.first.value_or(hero_.character().feet).y, zone_grid);
        if (step == "corner" && aimed.first) return finish(aimed);
        if (step == "corner") aimed.first = aimed.aim;
        draft_ = aimed;
    }
    return Json();
}

void ZoneSketch::draw(Frame& frame) const {
    if (draft_) draw_box(frame, Obb::of(draft_->box()), vec4(zone_color, 1), true);
}

void ZoneSketch::report(Report& report) const {
    if (!draft_) {
        report.buttons.push_back(
            {"+ Zone", "sketch start", false, "Draws a zone in which the camera has other settings."});
        return;
    }
    report.notice = {draft_->first ? zone_size_text(draft_->box().size()) + ": click the opposite corner"
                                   : "Click the zone's first corner"};
    report.lines.resize(1);
    report.lines.push_back({"The new zone's preset:"});
    report.buttons = preset_buttons("sketch start preset=", draft_->preset);
    report.buttons.push_back({"+ Zone", "sketch cancel", true, "Cancels the new zone."});
}

}  // namespace diorama
