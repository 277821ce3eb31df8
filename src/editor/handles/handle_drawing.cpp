#include "editor/handles/handle_drawing.h"

namespace diorama {
namespace {

/// The frame's lines are a pixel wide, so a bold one is several side by side.
void draw_stroke(Frame& frame, vec3 from, vec3 to, vec3 sight, vec2 half_widths, vec3 color) {
    constexpr int strands = 4;
    const vec3 across = glm::cross(to - from, sight);
    if (glm::length(across) < 1e-9F) return;
    for (int strand = -strands; strand <= strands; ++strand) {
        const vec3 aside = glm::normalize(across) * (static_cast<float>(strand) / strands);
        frame.lines.push_back(
            {from + aside * half_widths.x, to + aside * half_widths.y, vec4(color, 1), true});
    }
}

}  // namespace

void draw_handles(Frame& frame, const Gizmo& gizmo, std::optional<GizmoHandle> active, bool dragged,
                  const HandleStyle& style) {
    const Camera& camera = frame.views.front().camera;
    const vec3 to_gizmo = gizmo.pose.position - camera.pose.position;
    const float distance = glm::length(to_gizmo);
    if (distance < 1e-3F) return;
    const vec3 sight = camera.lens.orthographic() ? camera.pose.forward() : to_gizmo / distance;
    const float width = 0.004F * camera.lens.half_size_at(distance).y;
    for (const GizmoHandle handle : usable_handles(gizmo, sight)) {
        if (dragged && handle != active) continue;
        const vec3 color = handle == active ? style.active_color : style.axis_colors.at(handle.axis);
        const bool arrow = handle.shape == GizmoHandle::Shape::arrow;
        const std::vector<vec3> points = outline_of(gizmo, handle, arrow ? 1 : style.ring_segments);
        for (std::size_t i = 1; i < points.size(); ++i)
            draw_stroke(frame, points[i - 1], points[i], sight, vec2(arrow ? width : 0.6F * width), color);
        if (!arrow) continue;
        const vec3 head = glm::normalize(points[1] - points[0]) * (10 * width);
        draw_stroke(frame, points[1] - head * 0.3F, points[1] + head * 0.7F, sight, {3.5F * width, 0}, color);
    }
}

void draw_handles(Frame& frame, const FaceHandles& handles, std::optional<Side> active, vec3 color) {
    // Lines show through the item where a mesh would not, so a knob is a ball of rings.
    constexpr int segments = 16;
    constexpr int rings = 8;
    for (std::size_t i = 0; i < side_names.size(); ++i) {
        if (!handles.faces[i]) continue;
        const auto face = static_cast<Side>(i);
        const Ray axis = face_axis(handles.box, face);
        const vec4 shown(face == active ? vec3(1) : color, 1);
        const Pose knob{axis.at(handles.size), looking_along(axis.direction)};
        const auto point_at = [&](int ring, int segment) {
            const float around = glm::pi<float>() * static_cast<float>(ring) / rings;
            const float along = glm::two_pi<float>() * static_cast<float>(segment) / segments;
            const vec2 across = vec2(std::cos(around), std::sin(around)) * std::sin(along);
            return knob.point(vec3(across, std::cos(along)) * (handles.size / 2));
        };
        frame.lines.push_back({axis.origin, knob.position, shown, true});
        for (int ring = 0; ring < rings; ++ring) {
            for (int segment = 0; segment < segments; ++segment)
                frame.lines.push_back({point_at(ring, segment), point_at(ring, segment + 1), shown, true});
        }
    }
}

void draw_handles(Frame& frame, const OutlineHandles& handles, std::optional<OutlineHandles::Handle> active,
                  const Aabb& box, vec3 color) {
    const auto color_of = [&](vec3 handle) {
        return vec4(active == handle ? vec3(1, 0.84F, 0.3F) : color, 1);
    };
    for (const Aabb& each : {box, handles.outline}) draw_box(frame, Obb::of(each), color_of(vec3(0)), true);
    for (const vec3 handle : OutlineHandles::around) {
        const vec3 at = handles.position(handle);
        const float distance = glm::distance(at, frame.views.front().camera.pose.position);
        draw_box(frame, {{at}, vec3(0.4F * OutlineHandles::reach * distance)}, color_of(handle), true);
    }
}

}  // namespace diorama
