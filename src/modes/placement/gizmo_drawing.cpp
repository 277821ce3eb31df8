#include "modes/placement/gizmo_drawing.h"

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

void draw_gizmo(Frame& frame, const Gizmo& gizmo, std::optional<GizmoHandle> active, bool dragged,
                const GizmoStyle& style, int ring_segments) {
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
        const std::vector<vec3> points = outline_of(gizmo, handle, arrow ? 1 : ring_segments);
        for (std::size_t i = 1; i < points.size(); ++i)
            draw_stroke(frame, points[i - 1], points[i], sight, vec2(arrow ? width : 0.6F * width), color);
        if (!arrow) continue;
        const vec3 head = glm::normalize(points[1] - points[0]) * (10 * width);
        draw_stroke(frame, points[1] - head * 0.3F, points[1] + head * 0.7F, sight, {3.5F * width, 0}, color);
    }
}

}  // namespace diorama
