#include "techniques/visibility/textbook.h"

#include <algorithm>

namespace diorama {
namespace {

/// `sweep` is in view space. The box counts as being everywhere along it.
bool swept_box_passes_planes(const Frustum& frustum, const ViewBox& box, dvec3 sweep) {
    return std::ranges::all_of(frustum.planes(), [&](const Frustum::HalfSpace& plane) {
        const double reach = box.extent_along(plane.normal) + std::max(glm::dot(plane.normal, sweep), 0.0);
        return plane.distance(box.center) >= -reach;
    });
}

vec2 move_into_picture(const Camera& camera, vec3 corner) {
    const vec2 half = camera.lens.half_size_at(0);
    const vec2 from_middle(corner - camera.pose.position);
    return glm::clamp(from_middle, -half, half) - from_middle;
}

}  // namespace

bool any_corner_in_viewport(const Frustum& frustum, const Obb& box) {
    return std::ranges::any_of(frustum.to_view(box).corners(), [&](dvec3 corner) {
        const double depth = -corner.z;
        if (depth < 0 || depth > frustum.far_depth()) return false;
        const dvec2 viewport = 0.5 + 0.5 * dvec2(corner) / frustum.half_size_at(depth);
        return viewport.x >= 0 && viewport.x <= 1 && viewport.y >= 0 && viewport.y <= 1;
    });
}

bool any_corner_in_clip_space(const Frustum& frustum, const Obb& box) {
    return std::ranges::any_of(frustum.to_view(box).corners(), [&](dvec3 corner) {
        const glm::dvec4 clip = frustum.to_clip(corner);
        return std::abs(clip.x) <= clip.w && std::abs(clip.y) <= clip.w && std::abs(clip.z) <= clip.w;
    });
}

bool passes_six_planes(const Frustum& frustum, const Obb& box) {
    return swept_box_passes_planes(frustum, frustum.to_view(box), dvec3(0));
}

bool bounds_pass_six_planes(const Frustum& frustum, const Obb& box) {
    return passes_six_planes(frustum, Obb::of(box.bounds()));
}

bool is_unturned_orthographic(const Camera& camera) {
    const quat turn = camera.pose.rotation;
    return camera.lens.orthographic() && glm::length(vec3(turn.x, turn.y, turn.z)) < 1e-6F;
}

bool min_or_max_corner_inside(const Camera& camera, const Aabb& bounds) {
    return move_into_picture(camera, bounds.min) == vec2(0) ||
           move_into_picture(camera, bounds.max) == vec2(0);
}

vec3 min_max_offset(const Camera& camera, const Aabb& bounds) {
    const vec2 for_min = move_into_picture(camera, bounds.min);
    const vec2 for_max = move_into_picture(camera, bounds.max);
    return {glm::length(for_min) > glm::length(for_max) ? for_min : for_max, 0};
}

bool is_drawn_for_any(std::span<const Frustum> cameras, const Obb& box, vec3 shadow) {
    return std::ranges::any_of(cameras, [&](const Frustum& frustum) {
        return swept_box_passes_planes(frustum, frustum.to_view(box), frustum.direction_to_view(shadow));
    });
}

}  // namespace diorama
