// The selection under the pointer, and its picture.
#include <algorithm>

#include "core/json.h"
#include "modes/command_parts.h"
#include "modes/placement/selection.h"
#include "modes/placement/target.h"

namespace diorama {

Aabb Selection::bounds() const {
    const Pose to_room{vec3(0), yaw_pitch_roll(-host_.world.wall_yaw())};
    Aabb all;
    for (const ObjectId id : ids_) all.add(bounds_of(pieces_of(family_of(host_.world, id), to_room)));
    return all;
}

Gizmo Selection::gizmo() const {
    const quat frame = yaw_pitch_roll(host_.world.wall_yaw());
    const Aabb box = bounds();
    const PlacementRules all = rules();
    const bool tilts = !all.upright && host_.stacks.carried_by(host_.world, ids_).empty();
    const float radius = std::max(0.35F, glm::length(box.size()) / 2 + 0.1F) * gizmo_style_.size;
    // With the step set to none for all, the rings turn freely; an item that itself does not turn has none.
    const bool turns = all.turn_step_degrees > 0 || host_.turn_step_of(all) > 0;
    return {{frame * box.center(), frame}, radius, turns ? (tilts ? 0b111U : 0b010U) : 0U};
}

std::vector<WallDistance> Selection::walls() const {
    return nearest_walls(host_.world, bounds(), ids_);
}

void Selection::let_go() {
    if (!drag_) return;
    drag_.reset();
    blockers_.clear();
    refusal_.clear();
    host_.history.end_gesture(host_.world);
}

void Selection::before_recording() {
    if (drag_ && !std::exchange(drag_->just_moved, false) && host_.history.has_news(host_.world)) let_go();
}

void Selection::hold_still() {
    if (drag_ && drag_->move && drag_->cargo.exists()) drag_->cargo.put(host_.world, *drag_->move);
}

void Selection::begin_drag(GizmoHandle handle, const Ray& ray, std::optional<vec3> through) {
    Drag drag{cargo(), gizmo(), handle};
    if (through) {
        // The thing itself slides along the surface that holds it; seen edge on, that is a line.
        drag.gizmo.pose.position = *through;
        const int axis = axis_of(drag.cargo.held_by().value_or(Side::bottom));
        const bool edge_on =
            axis != 1 && std::abs(drag.gizmo.pose.local_direction(ray.direction)[axis]) < 0.1F;
        drag.handle = edge_on ? GizmoHandle{GizmoHandle::Shape::arrow, 2 - axis}
                              : GizmoHandle{GizmoHandle::Shape::sheet, axis};
    }
    const auto grip = point_on(drag.gizmo, drag.handle, ray);
    if (!grip) return;
    drag.grip = *grip;
    drag_ = std::move(drag);
    host_.history.begin_gesture();
}

bool Selection::press(const Ray& ray, bool adds) {
    let_go();
    if (const auto handle = ids_.empty() || adds ? std::nullopt : handle_at(gizmo(), ray)) {
        begin_drag(*handle, ray, std::nullopt);
        return true;
    }
    const ObjectId id = target_along(host_.world, ray);
    if (adds) {
        if (id) toggle(id);
        return static_cast<bool>(id);
    }
    const bool selected = std::ranges::find(ids_, id) != ids_.end();
    if (!selected) clear();
    if (!id) return false;
    if (!selected) ids_ = {id};
    // Through a portal an item can be selected, but the pointer's moves would mean nothing to it.
    const Trace trace = host_.world.ray(ray, largest_room);
    if (trace.gates() == 0) begin_drag({}, ray, trace.end());
    return true;
}

MoveOutcome Selection::drag_to(vec3 point) const {
    const Drag& drag = *drag_;
    if (drag.handle.shape == GizmoHandle::Shape::ring) {
        const double degrees = glm::degrees(angle_between(drag.grip, point, drag.handle.axis));
        const double step = host_.turn_step_of(rules());
        return drag.cargo.turned(drag.handle.axis, step > 0 ? std::round(degrees / step) * step : degrees);
    }
    vec3 shift = point - drag.grip;
    const float grid = host_.grid_step();
    for (int axis = 0; axis < 3 && grid > 0; ++axis) {
        // Its middle goes to the grid, but not along an axis on which the pointer has hardly moved.
        const float middle = drag.cargo.bounds().center()[axis];
        const float start = axis == 1 && drag.cargo.held_by() == Side::bottom ? 0 : middle;
        const bool still = std::abs(shift[axis]) < grid / 2;
        shift[axis] = still ? 0 : std::round((start + shift[axis]) / grid) * grid - start;
    }
    const vec3 last = drag.move ? drag.gizmo.pose.local_direction(drag.move->shift) : vec3(0);
    return shift == vec3(0) && !drag.move ? MoveOutcome{} : drag.cargo.shifted(last, shift, true);
}

Reply Selection::use_gizmo(const Arguments& args) {
    const std::string action = args.text("ACTION");
    if (action == "cancel" && drag_) {
        host_.history.cancel_gesture(host_.world);
        host_.stacks.forget();
    }
    if (action == "release" || action == "cancel") {
        let_go();
        return Json();
    }
    const auto ray = required_ray(args, "gizmo " + action);
    if (!ray) return ray.error();
    if (action != "move") {
        const bool taken = press(*ray, action == "add");
        return Json{{"taken", taken}, {"selected", names_of(host_.world, ids_)}};
    }
    if (!drag_) {
        // A refusal stays up while the pointer comes back from the panel, until it reaches for a handle.
        const auto handle = ids_.empty() ? std::nullopt : handle_at(gizmo(), *ray);
        if (refusal_.empty() || (handle && !hovered_)) {
            blockers_.clear();
            refusal_.clear();
        }
        hovered_ = handle;
        return Json();
    }
    const auto point = point_on(drag_->gizmo, drag_->handle, *ray);
    // A click is no drag, though the pointer may tremble.
    constexpr float least_drag = 0.02F;
    if (!point || (!drag_->move && glm::distance(*point, drag_->grip) < least_drag))
        return Json{{"moved", false}};
    const MoveOutcome outcome = drag_to(*point);
    if (outcome.move || !outcome.blockers.empty() || !outcome.reason.empty()) make(drag_->cargo, outcome);
    if (outcome.move) drag_->move = outcome.move;
    // Held against a wall, a drag is flush and not refused.
    if (drag_->move && drag_->handle.shape != GizmoHandle::Shape::ring && outcome.reason.empty())
        refusal_.clear();
    drag_->just_moved = true;
    return outcome_reply(outcome);
}

void Selection::draw(Frame& frame, const DrawContext& context) const {
    if (!context.overlays || host_.holding() || ids_.empty()) return;
    const World& world = host_.world;
    for (const ObjectId id : ids_) tint_family(frame, world, id, vec4(gizmo_style_.selected_color, 0.35F));
    const vec4 blocker_tint(host_.style.refused_color, refusal_.empty() ? 0 : 0.3F);
    for (const ObjectId id : blockers_) tint_family(frame, world, id, blocker_tint);
    draw_wall_distances(frame, walls(), host_.style.distance_color);
    Gizmo shown = gizmo();
    if (drag_ && drag_->handle.shape == GizmoHandle::Shape::ring) shown = drag_->gizmo;
    draw_box(frame, Pose{vec3(0), shown.pose.rotation} * Obb::of(bounds()),
             vec4(gizmo_style_.selected_color, 0.9F));
    draw_gizmo(frame, shown, drag_ ? drag_->handle : hovered_, drag_ && drag_->move, gizmo_style_,
               host_.style.ring_segments);
}

}  // namespace diorama
