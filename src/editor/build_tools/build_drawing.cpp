#include "editor/build_tools/build_drawing.h"

#include "core/hinge.h"
#include "editor/build_tools/built_selection.h"
#include "editor/build_tools/fittings.h"
#include "editor/build_tools/shapes.h"
#include "editor/build_tools/wall_tool.h"
#include "editor/editor.h"

namespace diorama {
namespace {

/// Seen from above too, it shows as a filled square.
void draw_knob(Frame& frame, vec3 at, vec3 color) {
    for (const float half : {0.02F, 0.04F, 0.06F, 0.08F})
        draw_box(frame, {{at}, vec3(half)}, vec4(color, 1), true);
}

/// Metres, around the pointer.
void draw_drawing_grid(Frame& frame, vec3 around, float yaw) {
    constexpr int reach = 8;
    const Pose room{vec3(0), yaw_pitch_roll(yaw)};
    const vec3 local = room.local_point(around);
    const vec3 middle(glm::round(local.x), local.y + 0.004F, glm::round(local.z));
    for (int line = -reach; line <= reach; ++line) {
        for (int along = -reach; along < reach; ++along) {
            const vec4 color(0.45F, 0.55F, 0.65F,
                             0.6F * (1 - glm::length(vec2(line, static_cast<float>(along) + 0.5F)) / reach));
            if (color.a <= 0) continue;
            frame.lines.push_back({room.point(middle + vec3(line, 0, along)),
                                   room.point(middle + vec3(line, 0, along + 1)), color});
            frame.lines.push_back({room.point(middle + vec3(along, 0, line)),
                                   room.point(middle + vec3(along + 1, 0, line)), color});
        }
    }
}

void draw_wall_aim(Frame& frame, const Editor& editor) {
    const BuildingState& state = editor.state.building;
    const EditorSettings& settings = editor.settings;
    const auto aim = wall_aim(editor);
    if (state.walls)
        draw_knob(frame, at_level(state.walls->start, state.style.base), settings.handles.selected_color);
    if (!aim) return;
    const vec3 corner = at_level(aim->corner, state.style.base);
    draw_drawing_grid(frame, corner, state.walls ? state.walls->yaw : editor.world.wall_yaw());
    draw_knob(frame, corner, aim->has_snapped ? settings.handles.active_color : settings.ghost.valid_color);
    if (!aim->line) return;
    draw_box(frame, aim->line->box(), vec4(settings.ghost.valid_color, 1), true);
    if (const auto target = aim->leg->target ? aim->leg->target : aim->leg->guide)
        frame.lines.push_back(
            {corner, at_level(*target, state.style.base), vec4(settings.handles.active_color, 0.8F), true});
}

void draw_shape_outline(Frame& frame, const ObjectSpec& shape, vec4 color) {
    const Obb box = box_of_shape(shape);
    if (!is_flight(shape)) return draw_box(frame, box, color, true);
    std::array<vec3, 8> corners = box.corners();
    corners[6] = corners[4];
    corners[7] = corners[5];
    draw_edges(frame, corners, color, true);
    const int count = has_form(shape, Structure::Form::stairs) ? riser_count(2 * box.half_size.y) : 0;
    for (int step = 1; step < count; ++step) {
        const float fraction = static_cast<float>(step) / static_cast<float>(count);
        frame.lines.push_back({glm::mix(corners[4], corners[2], fraction),
                               glm::mix(corners[5], corners[3], fraction), color, true});
    }
}

/// The arc of its far edge on the floor, and where it stands when it is open.
void draw_swing(Frame& frame, const Object& leaf, const Pose& pose, vec4 color) {
    constexpr int segments = 12;
    const Hinge& hinge = *leaf.hinge;
    const Pose shut = pose_when_shut(pose, leaf.size, hinge);
    const vec3 edge = hinge.at * leaf.size * vec3(-1, 1, 1);
    vec3 last = shut.point(edge);
    for (int i = 1; i <= segments; ++i) {
        const vec3 next =
            swung(shut, leaf.size, hinge, hinge.swing * static_cast<float>(i) / segments).point(edge);
        frame.lines.push_back({std::exchange(last, next), next, color, true});
    }
    frame.lines.push_back({last, shut.point(hinge.at * leaf.size), color, true});
}

void draw_selected_built(Frame& frame, const Editor& editor, const Object& object) {
    const HandleStyle& style = editor.settings.handles;
    const BuildingState& state = editor.state.building;
    const vec4 color(style.selected_color, 1);
    for (DrawItem& item : frame.items) {
        if (item.object == object.id) item.tint = vec4(style.selected_color, 0.35F);
    }
    if (is_standing_wall(object)) {
        draw_box(frame, line_of(object).box(), color, true);
        for (const vec3 knob : wall_knobs(line_of(object))) draw_knob(frame, knob, style.knob_color);
    } else if (is_built_shape(object)) {
        const FaceHandles handles = shape_handles(object);
        std::optional<Side> active = state.pointer ? handle_at(handles, *state.pointer) : std::nullopt;
        if (state.drag)
            active =
                state.drag->grip == BuiltDrag::Grip::face ? std::optional(state.drag->face) : std::nullopt;
        draw_shape_outline(frame, object, color);
        draw_handles(frame, handles, active, style.knob_color);
    } else if (const auto box = object.box()) {
        draw_box(frame, *box, color, true);
        if (const Object* leaf = leaf_of_door(editor.world, object))
            draw_swing(frame, *leaf, leaf->pose, color);
    } else {
        const vec3 half = object.structure->size / 2.0F;
        draw_box(frame, object.pose * Obb{{{0, half.y, 0}}, {half.x, half.y, 0.08F}}, color, true);
    }
}

/// Its ghost is hidden in the wall.
void draw_held_fitting(Frame& frame, const Editor& editor) {
    const std::optional<Snap>& snap = editor.preview().snap;
    if (!snap) return;
    const GhostStyle& style = editor.settings.ghost;
    const vec4 color(snap->verdict == Verdict::fits ? style.valid_color : style.refused_color, 1);
    for (const Object& object : editor.state.hand->item.objects) {
        if (object.hinge) draw_swing(frame, object, snap->pose * object.pose, color);
        if (object.structure) draw_box(frame, snap->pose * *object.box(), color, true);
    }
}

}  // namespace

void draw_building(Frame& frame, const Editor& editor) {
    const EditorState& state = editor.state;
    if (state.hand && cuts_a_hole(state.hand->item.objects.front())) draw_held_fitting(frame, editor);
    if (const Object* selected = selected_built(editor)) draw_selected_built(frame, editor, *selected);
    if (editor.is_using(Tool::wall)) draw_wall_aim(frame, editor);
    if (!editor.is_using(Tool::block) && !editor.is_using(Tool::ramp) && !editor.is_using(Tool::stairs))
        return;
    const vec3 color = editor.settings.ghost.valid_color;
    if (const auto start = state.building.shape ? state.building.shape->surface : shape_start(editor))
        draw_knob(frame, start->position, color);
    if (const auto shape = sketched_shape(editor)) draw_shape_outline(frame, *shape, vec4(color, 1));
}

}  // namespace diorama
