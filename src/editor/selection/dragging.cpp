// The selection under the pointer: clicks, and drags of the gizmo or of an item itself.
#include <algorithm>

#include "editor/assist/assisted_aim.h"
#include "editor/assist/probes.h"
#include "editor/build_tools/built_selection.h"
#include "editor/editor.h"

namespace diorama {
namespace {

using Shape = GizmoHandle::Shape;

MoveSet selected_move_set(const Editor& editor) {
    return MoveSolver(editor.world, editor.state.stacks, editor.rules_of, editor.state.selection.ids).set();
}

void begin_drag(Editor& editor, const Gizmo& gizmo, GizmoHandle handle, const Ray& ray, MoveSet set) {
    if (editor.state.selection.handles.grab(gizmo, handle, ray, {std::move(set)}))
        editor.history.begin_gesture();
}

/// The item slides along the surface that holds it; seen edge on, that is a line.
void begin_slide(Editor& editor, const Ray& ray, vec3 grip) {
    MoveSet set = selected_move_set(editor);
    Gizmo gizmo = selection_gizmo(editor);
    gizmo.pose.position = grip;
    const int axis = axis_of(set.held_by.value_or(Side::bottom));
    const bool edge_on = axis != 1 && std::abs(gizmo.pose.local_direction(ray.direction)[axis]) < 0.1F;
    const GizmoHandle handle =
        edge_on ? GizmoHandle{Shape::arrow, 2 - axis} : GizmoHandle{Shape::sheet, axis};
    begin_drag(editor, gizmo, handle, ray, std::move(set));
}

Aabb shifted_bounds(const MoveSet& set, vec3 shift) {
    return {set.bounds.min + shift, set.bounds.max + shift};
}

/// Where the pointer has `wanted` to shift one standing piece to a wall: with its back to that wall.
std::optional<RigidMove> move_to_wall(const Editor& editor, const MoveSolver& solver,
                                      Selection::Dragged& dragged, vec3 wanted) {
    const World& world = editor.world;
    const MoveSet& set = dragged.set;
    const Object& root = set.objects.front();
    if (!set.single || set.members.empty() || set.held_by != Side::bottom || root.pose.up().y < 0.9999F)
        return std::nullopt;
    Hand hand{.item = item_of(world, root.id),
              .grabbed = root.id,
              .rotation = canonical(yaw_turn(-world.wall_yaw()) * dquat(root.pose.rotation)),
              .turned = editor.state.selection.turned,
              .riders = {set.roots.begin() + 1, set.roots.end()}};
    hand.item.rules = editor.rules_of(root.id);

    // The pointer may be far beyond the wall.
    const vec3 start = set.frame * snap_point(set.bounds, Side::bottom);
    const vec3 reached = start + set.frame * dragged.slid;
    vec3 way = set.frame * (wanted - dragged.slid) * vec3(1, 0, 1);
    if (const float length = glm::length(way); length > 1e-4F) {
        const Ray on{reached + world_up * 0.25F, way / length};
        if (const auto wall = Probes(world, set.roots).cast_at_building(on, length + 0.02F))
            way = wall->point + wall->normal * vec3(0.02F, 0, 0.02F) - on.origin;
    }
    const auto preview = dragged_to_wall(editor, hand, start, reached + way);
    if (!preview || !preview->snap) return std::nullopt;
    const Pose& pose = preview->snap->pose;
    const RigidMove move{pose.position - root.pose.position,
                         canonical(dquat(pose.rotation) * glm::conjugate(dquat(root.pose.rotation))),
                         root.pose.position};
    const std::optional<RigidMove> allowed = solver.teleported(move).move;
    if (allowed) dragged.guides = preview->guides;
    return allowed;
}

MoveOutcome solve_drag(Editor& editor, bool assisted) {
    auto& [gizmo, handle, from, to, dragged] = *editor.state.selection.handles.drag;
    const MoveSolver solver(editor.world, editor.state.stacks, dragged.set);
    if (handle.shape == Shape::ring) {
        editor.state.selection.turned = true;
        const double degrees = glm::degrees(angle_between(from, to, handle.axis));
        const double step = editor.settings.turn_step_of(selection_rules(editor));
        return solver.turned(handle.axis, step > 0 ? std::round(degrees / step) * step : degrees);
    }
    vec3 shift = to - from;
    const float grid = editor.settings.grid_step();
    for (int axis = 0; axis < 3 && grid > 0; ++axis) {
        // The middle snaps to the grid, but not along an axis on which the pointer has hardly moved.
        const float middle = dragged.set.bounds.center()[axis];
        const float start = axis == 1 && dragged.set.held_by == Side::bottom ? 0 : middle;
        const bool still = std::abs(shift[axis]) < grid / 2;
        shift[axis] = still ? 0 : std::round((start + shift[axis]) / grid) * grid - start;
    }
    const int normal_axis = axis_of(dragged.set.held_by.value_or(Side::bottom));
    const Neighbours neighbours(editor.world, shifted_bounds(dragged.set, to - from), normal_axis,
                                assisted ? editor.settings.snap_distance : 0, dragged.set.roots);
    for (int axis = 0; axis < 3; ++axis) {
        const bool is_free = axis != normal_axis && (handle.shape == Shape::arrow) == (axis == handle.axis);
        if (const auto pull = is_free ? neighbours.pull(axis) : std::nullopt)
            shift[axis] = (to - from)[axis] + *pull;
    }
    if (shift == vec3(0) && !dragged.move) return {};
    MoveOutcome outcome = solver.shifted(dragged.slid, shift, true);
    if (outcome.move) dragged.slid = gizmo.pose.local_direction(outcome.move->shift);
    dragged.guides = neighbours.guides(shifted_bounds(dragged.set, dragged.slid));
    if (!assisted || handle.shape != Shape::sheet) return outcome;
    if (const auto turned = move_to_wall(editor, solver, dragged, to - from)) return {turned};
    // Where it has stopped short, it may still stand turned to a wall that it has since left.
    if (!outcome.move && dragged.move && dragged.move->turn != yaw_turn(0)) dragged.guides.clear();
    return outcome;
}

}  // namespace

Gizmo selection_gizmo(const Editor& editor) {
    const Selection& selection = editor.state.selection;
    const quat frame = yaw_pitch_roll(editor.world.wall_yaw());
    const Aabb box = selection.bounds(editor.world);
    const PlacementRules rules = selection_rules(editor);
    const bool tilts = !rules.upright && editor.state.stacks.carried_by(editor.world, selection.ids).empty();
    const float radius =
        std::max(0.35F, glm::length(box.size()) / 2 + 0.1F) * editor.settings.handles.gizmo_size;
    // With the step set to none for all, the rings turn freely; an item that itself does not turn has none.
    const bool turns = rules.turn_step_degrees > 0 || editor.settings.turn_step_of(rules) > 0;
    return {{frame * box.center(), frame}, radius, turns ? (tilts ? 0b111U : 0b010U) : 0U};
}

bool press_pointer(Editor& editor, const Ray& ray, bool add) {
    Selection& selection = editor.state.selection;
    end_drag(editor);
    if (!add && press_built(editor, ray)) return true;
    if (const auto handle =
            selection.ids.empty() || add ? std::nullopt : handle_at(selection_gizmo(editor), ray)) {
        begin_drag(editor, selection_gizmo(editor), *handle, ray, selected_move_set(editor));
        return true;
    }
    const ObjectId id = target_along(editor.world, ray);
    const bool selected = std::ranges::find(selection.ids, id) != selection.ids.end();
    if (!add && !selected) clear_selection(editor);
    if (!id && !add) select_wall_along(editor, ray);
    if (!id) return false;
    if (add || !selected) selection.toggle(id);
    if (add) return true;
    // An item can be selected through a portal, but not dragged there.
    if (const Trace trace = editor.world.ray(ray, largest_room); trace.gates() == 0)
        begin_slide(editor, ray, trace.end());
    return true;
}

void hover_pointer(Editor& editor, const Ray& ray) {
    Selection& selection = editor.state.selection;
    const bool was_hovering = std::exchange(selection.handles.hovered, std::nullopt).has_value();
    if (!selection.ids.empty()) selection.handles.hover(selection_gizmo(editor), ray);
    // A refusal stays up while the pointer comes back from the panel, until it reaches for a handle.
    if (!selection.refusal.empty() && (was_hovering || !selection.handles.hovered)) return;
    selection.blockers.clear();
    selection.refusal.clear();
}

std::optional<bool> drag_pointer(Editor& editor, const Ray& ray, bool assisted) {
    Selection& selection = editor.state.selection;
    if (!selection.handles.move(ray)) return std::nullopt;
    auto& [gizmo, handle, from, to, dragged] = *selection.handles.drag;
    // A click is no drag, though the pointer may tremble.
    constexpr float least_drag = 0.02F;
    if (!dragged.move && glm::distance(to, from) < least_drag) return std::nullopt;
    const MoveOutcome outcome = solve_drag(editor, assisted);
    if (outcome.move || !outcome.blockers.empty() || !outcome.reason.empty())
        apply_move(editor, dragged.set, outcome);
    if (outcome.move) dragged.move = outcome.move;
    // Held against a wall, a drag is flush and not refused.
    if (dragged.move && handle.shape != Shape::ring && outcome.reason.empty()) selection.refusal.clear();
    dragged.just_moved = true;
    return outcome.move.has_value();
}

void end_drag(Editor& editor) {
    Selection& selection = editor.state.selection;
    selection.box.reset();
    if (!selection.is_dragged()) return;
    selection.handles.drag.reset();
    selection.knobs.drag.reset();
    selection.blockers.clear();
    selection.refusal.clear();
    editor.history.end_gesture();
}

void cancel_drag(Editor& editor) {
    if (editor.state.selection.box) clear_selection(editor);
    if (!editor.state.selection.is_dragged()) return;
    editor.history.cancel_gesture(editor.world);
    end_drag(editor);
}

void hold_dragged_still(Editor& editor) {
    const auto& drag = editor.state.selection.handles.drag;
    if (drag && drag->payload.move && drag->payload.set.exists(editor.world))
        drag->payload.set.put(editor.world, *drag->payload.move);
}

}  // namespace diorama
