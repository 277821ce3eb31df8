#include "techniques/visibility/on_screen.h"

#include <algorithm>

namespace diorama {
namespace {

/// The greatest dot product of `axis` with a point of the frustum.
double frustum_reach(const Frustum& frustum, dvec3 axis) {
    const auto at = [&](double depth) {
        return glm::dot(glm::abs(dvec2(axis)), frustum.half_size_at(depth)) - axis.z * depth;
    };
    return std::max(at(frustum.near_depth()), at(frustum.far_depth()));
}

/// Tries the axes that the frustum's own planes leave out: the box's faces, and each pair of edges.
std::optional<dvec3> axis_past_planes(const Frustum& frustum, const ViewBox& box) {
    std::optional<dvec3> found;
    const auto separates = [&](dvec3 axis) {
        // Parallel edges give no axis, only rounding noise.
        if (glm::dot(axis, axis) < 1e-24) return false;
        const double middle = glm::dot(axis, box.center);
        const double extent = box.extent_along(axis);
        if (middle - extent > frustum_reach(frustum, axis)) found = axis;
        if (-middle - extent > frustum_reach(frustum, -axis)) found = -axis;
        return found.has_value();
    };

    const dvec2 spread = frustum.spread();
    const std::array<dvec3, 6> edges{{{1, 0, 0},
                                      {0, 1, 0},
                                      {spread.x, spread.y, -1},
                                      {-spread.x, spread.y, -1},
                                      {spread.x, -spread.y, -1},
                                      {-spread.x, -spread.y, -1}}};
    for (int i = 0; i < 3; ++i) {
        if (separates(box.axes[i])) return found;
        for (const dvec3 edge : edges) {
            if (separates(glm::cross(box.axes[i], edge))) return found;
        }
    }
    return std::nullopt;
}

}  // namespace

Visibility visibility_of(const Frustum& frustum, const Obb& box) {
    const ViewBox seen = frustum.to_view(box);
    const auto world_axis = [&](dvec3 axis) {
        return vec3(frustum.direction_to_world(glm::normalize(axis)));
    };

    Visibility result;
    bool center = true;
    bool total = true;
    // Near and far come first. What is behind the camera is outside a side plane too, which explains less.
    for (const std::size_t i : {4U, 5U, 0U, 1U, 2U, 3U}) {
        const Frustum::HalfSpace& plane = frustum.planes()[i];
        const double distance = plane.distance(seen.center);
        const double extent = seen.extent_along(plane.normal);
        if (distance < -extent) {
            result.rejected_by = static_cast<FrustumPlane>(i);
            result.separating_axis = world_axis(-plane.normal);
            return result;
        }
        center = center && distance >= 0;
        total = total && distance >= extent;
    }
    result.center = center;
    result.total = total;

    if (!center && std::ranges::none_of(seen.corners(), [&](dvec3 at) { return frustum.contains(at); })) {
        if (const auto axis = axis_past_planes(frustum, seen)) result.separating_axis = world_axis(*axis);
    }
    result.partial = !result.separating_axis;
    return result;
}

Visibility visibility_of(const Frustum& frustum, std::span<const Obb> boxes, vec3 center) {
    if (boxes.empty()) return {};
    Visibility all = visibility_of(frustum, boxes.front());
    for (const Obb& box : boxes.subspan(1)) {
        const Visibility one = visibility_of(frustum, box);
        all.partial = all.partial || one.partial;
        all.total = all.total && one.total;
        if (one.rejected_by != all.rejected_by) all.rejected_by.reset();
        all.separating_axis.reset();
    }
    all.center = frustum.contains(frustum.to_view(center));
    return all;
}

}  // namespace diorama
