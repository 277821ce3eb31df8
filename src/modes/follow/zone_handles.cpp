#include "modes/follow/zone_handles.h"

#include <algorithm>

#include "core/json.h"
#include "modes/command_parts.h"

namespace diorama {
namespace {

constexpr std::array<vec3, 8> handle_grips{
    {{-1, 0, -1}, {0, 0, -1}, {1, 0, -1}, {-1, 0, 0}, {1, 0, 0}, {-1, 0, 1}, {0, 0, 1}, {1, 0, 1}}};
constexpr float handle_reach = 0.04F;  // radians, so that a far handle is as easy to take as a near one

vec3 handle_of(const Aabb& outline, vec3 grip) {
    return outline.center() + outline.size() * grip * 0.5F;
}

}  // namespace

Aabb ZoneHandles::Drag::applied_to(Aabb box) const {
    const vec3 moved = to - from;
    if (grip == vec3(0)) return {box.min + moved, box.max + moved};
    for (const int axis : {0, 2}) {
        if (grip[axis] < 0) box.min[axis] = std::min(box.min[axis] + moved[axis], box.max[axis] - zone_grid);
        if (grip[axis] > 0) box.max[axis] = std::max(box.max[axis] + moved[axis], box.min[axis] + zone_grid);
    }
    return box;
}

void ZoneHandles::declare(Controls& controls) {
    controls.commands.push_back(
        {"reshape",
         {arg::choice("STEP", {"start", "aim", "grab", "release", "taller", "lower", "done"}),
          maybe(arg::text("zone")), maybe(arg::vector("from")), maybe(arg::direction("dir")),
          maybe(arg::choice("preset", preset_names()))},
         "Gives a zone handles, and drags one of them, or the whole zone, with a ray.",
         [this](const Arguments& args) { return run(args); }});
    const auto shown = [this] { return chosen() != nullptr; };
    controls.keys.insert(controls.keys.begin(),
                         {{"Pointer", "Aim", "reshape aim {ray}", shown},
                          {"Left click", "Drag the zone", "reshape grab {ray}", shown, "reshape release"},
                          {"Wheel up", "Taller", "reshape taller", shown},
                          {"Wheel down", "Lower", "reshape lower", shown},
                          {"Escape", "Done", "reshape done", shown}});
}

void ZoneHandles::cancel() {
    name_.reset();
    hovered_.reset();
    drag_.reset();
}

Zone* ZoneHandles::chosen() const {
    const auto found = std::ranges::find_if(zones_, [&](const Zone& zone) { return zone.name == name_; });
    return found == zones_.end() ? nullptr : &*found;
}

Aabb ZoneHandles::outline(const Aabb& box) const {
    const float level = drag_ ? drag_->from.y : std::clamp(hero_.character().feet.y, box.min.y, box.max.y);
    return {{box.min.x, level, box.min.z}, {box.max.x, level, box.max.z}};
}

std::optional<ZoneHandles::Grip> ZoneHandles::grip_under(const Ray& ray) const {
    const Aabb flat = outline(chosen()->box());
    const auto apart = [&](Grip grip) {
        const vec3 toward = handle_of(flat, grip) - ray.origin;
        return std::atan2(glm::length(glm::cross(toward, ray.direction)), glm::dot(toward, ray.direction));
    };
    const Grip nearest = *std::ranges::min_element(handle_grips, {}, apart);
    if (apart(nearest) < std::min(handle_reach, apart(Grip(0)))) return nearest;
    if (flat.grown(zone_grid / 2).contains(grid_point_at(ray, flat.min.y))) return Grip(0);
    return std::nullopt;
}

Reply ZoneHandles::start(const Arguments& args) {
    if (!args.has("zone")) return fail("reshape start needs zone=NAME");
    const auto found = std::ranges::find(zones_, args.text("zone"), &Zone::name);
    if (found == zones_.end()) return fail("there is no zone named '{}'", args.text("zone"));
    cancel();
    name_ = found->name;
    if (args.has("preset")) found->preset = static_cast<std::size_t>(args.choice("preset"));
    return Json();
}

Reply ZoneHandles::run(const Arguments& args) {
    const std::string step = args.text("STEP");
    if (step == "start") return start(args);
    // The button comes up after Escape too.
    if (step == "release" && !drag_) return Json();
    Zone* zone = chosen();
    if (!zone) return fail("no zone has handles; begin with 'reshape start zone=NAME'");

    if (step == "done") {
        cancel();
        return Json();
    }
    Zone changed = *zone;
    if (step == "taller" || step == "lower") {
        changed.size.y = stepped_height(zone->size.y, step == "taller");
        changed.center.y += (changed.size.y - zone->size.y) / 2;
    } else if (step == "release") {
        const Aabb box = drag_->applied_to(zone->box());
        changed.center = box.center();
        changed.size = box.size();
    } else {
        return point(*zone, args);
    }
    if (const Status fit = check_zone(changed); !fit) return fit.error();
    *zone = std::move(changed);
    if (step == "release") drag_.reset();
    return Json();
}

Reply ZoneHandles::point(const Zone& zone, const Arguments& args) {
    const std::string step = args.text("STEP");
    const auto ray = required_ray(args, "reshape " + step);
    if (!ray) return ray.error();
    if (drag_) {
        drag_->to = grid_point_at(*ray, drag_->from.y);
        return Json();
    }
    hovered_ = grip_under(*ray);
    const vec3 at = grid_point_at(*ray, outline(zone.box()).min.y);
    if (step == "grab" && hovered_) drag_ = Drag{*hovered_, at, at};
    return Json();
}

void ZoneHandles::draw(Frame& frame) const {
    const Zone* zone = chosen();
    if (!zone) return;
    constexpr vec4 resting{zone_color, 1};
    constexpr vec4 lit{1, 0.84F, 0.3F, 1};
    const Aabb box = drag_ ? drag_->applied_to(zone->box()) : zone->box();
    const Aabb flat = outline(box);
    for (const Aabb& each : {box, flat})
        draw_box(frame, Obb::of(each), hovered_ == Grip(0) ? lit : resting, true);
    for (const Grip grip : handle_grips) {
        const vec3 at = handle_of(flat, grip);
        const float size = 0.4F * handle_reach * glm::distance(at, frame.views.front().camera.pose.position);
        draw_box(frame, {{at}, vec3(size)}, hovered_ == grip ? lit : resting, true);
    }
}

void ZoneHandles::report(Report& report) const {
    const Zone* zone = chosen();
    if (!zone) {
        for (const Zone& each : zones_)
            report.buttons.push_back({"Edit " + each.name, "reshape start zone=" + as_word(each.name)});
        return;
    }
    const vec3 size = drag_ ? drag_->applied_to(zone->box()).size() : zone->size;
    report.notice = {zone_size_text(size) + ": drag a handle, or the zone by its floor"};
    report.lines.push_back({fmt::format("The preset of {}:", zone->name)});
    report.buttons =
        preset_buttons(fmt::format("reshape start zone={} preset=", as_word(zone->name)), zone->preset);
    report.buttons.push_back({"Remove", "unzone " + as_word(zone->name)});
    report.buttons.push_back({"Done", "reshape done"});
}

}  // namespace diorama
