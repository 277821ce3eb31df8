#include "techniques/visibility/frustum.h"

#include <algorithm>
#include <cmath>

namespace diorama {
namespace {

/// A float quaternion has unit length only to seven digits, which would scale what it turns.
glm::dmat3 precise_axes(quat rotation) {
    return glm::mat3_cast(glm::normalize(glm::dquat(rotation)));
}

}  // namespace

std::array<dvec3, 8> ViewBox::corners() const {
    std::array<dvec3, 8> result{};
    for (unsigned i = 0; i < result.size(); ++i) {
        const dvec3 sign((i & 1U) ? 1 : -1, (i & 2U) ? 1 : -1, (i & 4U) ? 1 : -1);
        result[i] = center + axes * (sign * half_size);
    }
    return result;
}

Frustum::Frustum(const Camera& camera, double margin)
    : eye_(camera.pose.position),
      axes_(precise_axes(camera.pose.rotation)),
      near_depth_(camera.lens.near_distance),
      far_depth_(camera.lens.far_distance) {
    const Lens& lens = camera.lens;
    const dvec2 shape = dvec2(lens.aspect, 1) * (1 - margin);
    if (lens.orthographic()) {
        half_size_at_eye_ = shape * static_cast<double>(lens.ortho_half_height);
    } else {
        spread_ = shape * std::tan(glm::radians(static_cast<double>(lens.fov_degrees)) / 2);
    }
    planes_ = {{{{1, 0, -spread_.x}, half_size_at_eye_.x},
                {{-1, 0, -spread_.x}, half_size_at_eye_.x},
                {{0, 1, -spread_.y}, half_size_at_eye_.y},
                {{0, -1, -spread_.y}, half_size_at_eye_.y},
                {{0, 0, -1}, -near_depth_},
                {{0, 0, 1}, far_depth_}}};
}

ViewBox Frustum::to_view(const Obb& box) const {
    return {to_view(box.pose.position), glm::transpose(axes_) * precise_axes(box.pose.rotation),
            dvec3(box.half_size)};
}

glm::dvec4 Frustum::to_clip(dvec3 point) const {
    // Written so that a point on the near or the far plane gets exactly -W or W.
    const double depth = -point.z;
    const double fraction = (depth - near_depth_) / (far_depth_ - near_depth_);
    if (spread_.y == 0) return {dvec2(point) / half_size_at_eye_, 2 * fraction - 1, 1};
    return {dvec2(point) / spread_, 2 * far_depth_ * fraction - depth, depth};
}

bool Frustum::contains(dvec3 point) const {
    return std::ranges::all_of(planes_, [&](const HalfSpace& plane) { return plane.distance(point) >= 0; });
}

}  // namespace diorama
