// The editor's tools in the picture.
#include "editor/build_tools/build_drawing.h"
#include "editor/editor.h"
#include "editor/painting/underlay.h"
#include "editor/sizing/size_knobs.h"
#include "editor/world_drawing.h"

namespace diorama {
namespace {

void draw_inspector(Frame& frame, const Editor& editor, bool overlays) {
    const Inspector& inspector = *editor.state.inspector;
    const HandleStyle& style = editor.settings.handles;
    const Pose pose = inspector.pose(editor.world);
    if (!inspector.placed) {
        const std::size_t first = frame.items.size();
        for (const Object& object : inspector.item.objects)
            add_draw_items(object, pose * object.pose, frame.items);
        for (DrawItem& item : std::span(frame.items).subspan(first)) item.fixed = false;
    }
    if (!overlays || inspector.boxes.empty()) return;
    for (const Obb& box : inspector.boxes) {
        draw_box(frame, pose * box, vec4(style.box_color, 0.4F), true);
        draw_box(frame, pose * box, vec4(style.box_color, 1));
    }
    const FaceHandles knobs{pose * inspector.boxes[inspector.chosen], style.knob_size};
    draw_box(frame, knobs.box, vec4(style.knob_color, 1), true);
    draw_handles(frame, knobs, inspector.handles.active(), style.knob_color);
}

void draw_selection(Frame& frame, const Editor& editor) {
    const World& world = editor.world;
    const Selection& selection = editor.state.selection;
    const HandleStyle& style = editor.settings.handles;
    for (const ObjectId id : selection.ids) tint_family(frame, world, id, vec4(style.selected_color, 0.35F));
    if (selection.box) return;
    const vec4 blocker_tint(editor.settings.ghost.refused_color, selection.refusal.empty() ? 0 : 0.3F);
    for (const ObjectId id : selection.blockers) tint_family(frame, world, id, blocker_tint);
    const Aabb bounds = selection.bounds(world);
    draw_wall_distances(frame, nearest_walls(world, bounds, selection.ids),
                        editor.settings.ghost.distance_color);
    const auto& drag = selection.handles.drag;
    if (drag) draw_guide_lines(frame, drag->payload.guides, editor.settings.ghost.guide_color);
    const Gizmo gizmo =
        drag && drag->handle.shape == GizmoHandle::Shape::ring ? drag->widget : selection_gizmo(editor);
    draw_box(frame, Pose{vec3(0), gizmo.pose.rotation} * Obb::of(bounds), vec4(style.selected_color, 0.9F));
    if (!selection.knobs.drag)
        draw_handles(frame, gizmo, selection.handles.active(), drag && drag->payload.move, style);
    const Camera& camera = frame.views.front().camera;
    const vec3 to_gizmo = gizmo.pose.position - camera.pose.position;
    const bool is_parallel = camera.lens.orthographic() || to_gizmo == vec3(0);
    if (const auto knobs = size_knobs(editor, is_parallel ? camera.pose.forward() : glm::normalize(to_gizmo));
        knobs && !drag)
        draw_handles(frame, *knobs, selection.knobs.active(), style.knob_color);
}

}  // namespace

void Editor::draw(Frame& frame, bool overlays) const {
    if (state.inspector) draw_inspector(frame, *this, overlays);
    if (frame.views.front().camera.lens.orthographic() && overlays) draw_underlay(frame, world);
    if (overlays) {
        state.ruler.draw(frame);
        draw_building(frame, *this);
        if (selecting() && !state.selection.ids.empty()) draw_selection(frame, *this);
        if (const auto& box = state.selection.box) {
            draw_box(frame, Pose{vec3(0), yaw_pitch_roll(world.wall_yaw())} * Obb::of(box->area()),
                     vec4(settings.handles.selected_color, 1), true);
        }
        if (is_using(Tool::detach)) state.lit_piece.draw(frame, settings.handles.selected_color);
        for (const CutOffFloor& floor : cut_off()) draw_cut_off(frame, floor, settings.cut_off_color);
    }
    for (const Misfit& misfit : with_portal_blockers(world, state.misfits.list(world)))
        tint_family(frame, world, misfit.item, vec4(settings.ghost.refused_color, 0.3F));
    if (!state.hand) return;
    if (overlays) draw_wall_distances(frame, preview().walls, settings.ghost.distance_color);
    if (overlays) draw_guide_lines(frame, preview().guides, settings.ghost.guide_color);
    draw_ghost(frame, world, *state.hand, preview(), settings.ghost);
    if (const auto& snap = preview().snap; snap && overlays) {
        draw_guides(frame, state.hand->item, *snap, {settings.grid_step(), world.wall_yaw()}, settings.ghost,
                    settings.handles.ring_segments);
    }
}

}  // namespace diorama
