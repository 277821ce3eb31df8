// Selecting by a box that is dragged out on the floor.
#include <algorithm>

#include "core/frame_cuts.h"
#include "editor/assist/probes.h"
#include "editor/editor.h"
#include "editor/stacking/rugs.h"

namespace diorama {

Aabb Selection::Box::area() const {
    return {glm::min(from, to), glm::max(from, to)};
}

bool begin_box(Editor& editor, const Ray& ray) {
    const World& world = editor.world;
    const Trace trace = world.ray(ray, largest_room, {.through_gates = false});
    if (!trace.hit || trace.hit->normal.y < 0.7F || target_along(world, ray)) return false;
    // The ground around a house is left for turning the view.
    if (world[trace.hit->object].name == ground_name && world.room() &&
        !std::ranges::any_of(world.room()->survey.storeys,
                             [&](const Storey& storey) { return is_indoors(storey.plan, trace.hit->point); }))
        return false;
    clear_selection(editor);
    const vec3 corner = yaw_pitch_roll(-world.wall_yaw()) * trace.hit->point;
    editor.state.selection.box = {corner, corner};
    return true;
}

void drag_box(Editor& editor, const Ray& ray) {
    const World& world = editor.world;
    Selection& selection = editor.state.selection;
    if (!selection.box) return;
    const Pose frame{vec3(0), yaw_pitch_roll(world.wall_yaw())};
    const vec3 lift(0, selection.box->from.y, 0);
    const auto corner = point_on(Gizmo{{lift, frame.rotation}}, {GizmoHandle::Shape::sheet, 1}, ray);
    if (!corner) return;
    selection.box->to = *corner + lift;

    const Probes probes(world, {});
    const float floor = probes.floor_under(frame.point(selection.box->from));
    Aabb column = selection.box->area();
    selection.ids.clear();
    // A click is no drag, though the pointer may tremble.
    if (max_component(column.size()) < 0.05F) return;
    column.min.y = floor - longest_settling;
    column.max.y = floor + longest_fall;
    for (const Object* object : world.objects_near((frame * Obb::of(column)).bounds())) {
        const ObjectId id = movable_whole(world, *object);
        // A door or a window belongs to its wall.
        if (!id || object->structure || std::ranges::find(selection.ids, id) != selection.ids.end()) continue;
        const std::vector<Object> family = family_of(world, id);
        const Aabb bounds = bounds_of(pieces_of(family, inverse(frame)));
        // Nearly every box touches the rug, so that has to lie inside it.
        const bool is_in = is_rug(family) ? column.contains(bounds.min) && column.contains(bounds.max)
                                          : column.overlaps(bounds);
        constexpr float half_a_storey = 1.5F;
        if (is_in && probes.floor_under(frame.point(bounds.center())) < floor + half_a_storey)
            selection.ids.push_back(id);
    }
}

}  // namespace diorama
