#include "techniques/camera/detail/free_space.h"

#include <algorithm>

namespace diorama {
namespace {

constexpr float angle_between_rays = glm::two_pi<float>() / FreeSpace::rays;

int wrapped_ray(int index) {
    return (index + FreeSpace::rays) % FreeSpace::rays;
}

float cross_in_plan(vec2 a, vec2 b) {
    return a.x * b.y - a.y * b.x;
}

}  // namespace

FreeSpace::FreeSpace(const WallCast& cast, vec3 center, float range, float prop_size) {
    std::array<float, rays> radii{};
    std::array<vec2, rays> normals{};
    for (int i = 0; i < rays; ++i) {
        const vec2 way = along_angle(angle_between_rays * static_cast<float>(i));
        const auto hit = cast({center, {way.x, 0, way.y}}, range);
        radii[i] = hit ? std::max(hit->distance, 0.01F) : range;
        normals[i] = hit ? vec2(hit->normal.x, hit->normal.z) : vec2(0);
        corners_[i] = way * radii[i];
    }

    // A prop is a short run of hits whose neighbours on both sides pass behind it.
    const std::array<vec2, rays> hits = corners_;
    const auto passes = [&](int ray, int hit) {
        return radii[ray] > radii[hit] + 0.3F &&
               std::abs(glm::dot(hits[ray] - hits[hit], normals[hit])) > 0.2F;
    };
    for (int first = 0; first < rays; ++first) {
        const int before = wrapped_ray(first - 1);
        if (!passes(before, first)) continue;
        for (int count = 1; count <= rays / 4; ++count) {
            const int last = wrapped_ray(first + count - 1);
            const int after = wrapped_ray(last + 1);
            if (glm::distance(hits[first], hits[last]) > prop_size) break;
            if (!passes(after, last)) continue;
            for (int i = 0; i < count; ++i) {
                vec2& corner = corners_[wrapped_ray(first + i)];
                corner *= std::max(1.0F, std::min(radii[before], radii[after]) / glm::length(corner));
            }
        }
    }
    open_ = std::ranges::all_of(corners_, [&](vec2 corner) { return glm::length(corner) > range - 0.01F; });
}

float FreeSpace::reach(float angle) const {
    const int index = wrapped_ray(
        static_cast<int>(std::floor(std::remainder(angle, glm::two_pi<float>()) / angle_between_rays)));
    const vec2 edge = corners_[wrapped_ray(index + 1)] - corners_[index];
    return cross_in_plan(corners_[index], edge) / cross_in_plan(along_angle(angle), edge);
}

float FreeSpace::clearance(vec2 point) const {
    float least = std::numeric_limits<float>::max();
    for (int i = 0; i < rays; ++i) {
        const vec2 edge = corners_[wrapped_ray(i + 1)] - corners_[i];
        const vec2 offset = point - corners_[i];
        const vec2 gap =
            offset - edge * std::clamp(glm::dot(offset, edge) / glm::dot(edge, edge), 0.0F, 1.0F);
        least = std::min(least, glm::dot(gap, gap));
    }
    return holds(point) ? std::sqrt(least) : -std::sqrt(least);
}

std::optional<float> FreeSpace::entry(vec2 from, vec2 direction) const {
    std::optional<float> nearest;
    for (int i = 0; i < rays; ++i) {
        const vec2 start = corners_[i] - from;
        const vec2 end = corners_[wrapped_ray(i + 1)] - from;
        if ((cross_in_plan(direction, start) > 0) == (cross_in_plan(direction, end) > 0)) continue;
        const float distance = cross_in_plan(start, end) / cross_in_plan(direction, end - start);
        if (distance >= 0 && (!nearest || distance < *nearest)) nearest = distance;
    }
    return nearest;
}

}  // namespace diorama
