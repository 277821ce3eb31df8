#include "techniques/geometry/separation.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace diorama {
namespace {

/// The test in the first box's own frame. `span_along` gives the other shape's least and greatest reach.
template <typename SpanAlong>
Separation widest_gap(const Obb& box, std::span<const vec3> faces, const mat3& edges,
                      SpanAlong&& span_along) {
    using Feature = Separation::Feature;
    Separation best{std::numeric_limits<float>::lowest()};
    const auto test = [&](vec3 axis, Feature feature, int own, int other) {
        const vec2 span = span_along(axis);
        const float extent = glm::dot(glm::abs(axis), box.half_size);
        const float gap = std::max(span.x, -span.y) - extent;
        if (gap > best.gap + (feature == Feature::edges ? 1e-5F : 0)) {
            best = {gap, span.x > -span.y ? -axis : axis, feature, own, other};
        }
    };
    const mat3 axes(1);
    for (int own = 0; own < 3; ++own) test(axes[own], Feature::own_face, own, 0);
    for (std::size_t i = 0; i < faces.size(); ++i)
        test(faces[i], Feature::other_face, 0, static_cast<int>(i));
    for (int own = 0; own < 3; ++own) {
        for (int other = 0; other < 3; ++other) {
            const vec3 across = glm::cross(axes[own], edges[other]);
            const float length_squared = glm::dot(across, across);
            if (length_squared <= 1e-8F * glm::dot(edges[other], edges[other])) continue;
            test(across / std::sqrt(length_squared), Feature::edges, own, other);
        }
    }
    best.axis = box.pose.direction(best.axis);
    return best;
}

}  // namespace

Separation separation(const Obb& box, const Obb& other) {
    const vec3 center = box.pose.local_point(other.pose.position);
    const mat3 axes = glm::mat3_cast(glm::conjugate(box.pose.rotation) * other.pose.rotation);
    return widest_gap(box, std::array{axes[0], axes[1], axes[2]}, axes, [&](vec3 axis) {
        const float extent = glm::dot(glm::abs(axis * axes), other.half_size);
        return glm::dot(axis, center) + vec2(-extent, extent);
    });
}

Separation separation(const Obb& box, const Triangle& triangle) {
    const Triangle local{box.pose.local_point(triangle.a), box.pose.local_point(triangle.b),
                         box.pose.local_point(triangle.c)};
    const vec3 area_normal = local.area_normal();
    const std::array face{glm::dot(area_normal, area_normal) > 1e-24F ? glm::normalize(area_normal)
                                                                      : world_up};
    return widest_gap(
        box, face, mat3(local.b - local.a, local.c - local.b, local.a - local.c), [&](vec3 axis) {
            const auto [least, greatest] =
                std::minmax({glm::dot(axis, local.a), glm::dot(axis, local.b), glm::dot(axis, local.c)});
            return vec2(least, greatest);
        });
}

std::optional<float> first_touch(const Obb& box, vec3 displacement, const Triangle& triangle) {
    // Each widest gap bounds the move from below, and the next one is along another axis.
    constexpr int axes = 13;
    float share = 0;
    for (int i = 0; i < axes; ++i) {
        const Separation widest = separation(
            {{box.pose.position + displacement * share, box.pose.rotation}, box.half_size}, triangle);
        if (widest.gap < 1e-4F) break;
        const float closing = -glm::dot(displacement, widest.axis);
        if (closing * (1 - share) <= widest.gap) return std::nullopt;
        share += widest.gap / closing;
    }
    return share > 0 ? std::optional(share) : std::nullopt;
}

}  // namespace diorama
