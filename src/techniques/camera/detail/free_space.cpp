#include "techniques/camera/detail/free_space.h"

#include <algorithm>
#include <bit>

#include "techniques/geometry/detail/float4.h"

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
    for (int i = 0; i <= rays; ++i) {
        xs_[i] = corners_[wrapped_ray(i)].x;
        ys_[i] = corners_[wrapped_ray(i)].y;
    }
    open_ = std::ranges::all_of(corners_, [&](vec2 corner) { return glm::length(corner) > range - 0.01F; });
}

float FreeSpace::reach(float angle) const {
    const int index = wrapped_ray(static_cast<int>(std::floor(wrapped_angle(angle) / angle_between_rays)));
    const vec2 edge = corners_[wrapped_ray(index + 1)] - corners_[index];
    return cross_in_plan(corners_[index], edge) / cross_in_plan(along_angle(angle), edge);
}

float FreeSpace::clearance(vec2 point) const {
    Float4 lanes = std::numeric_limits<float>::max();
    for (int i = 0; i < rays; i += 4) {
        const Float4 edge_x = Float4::load(&xs_[i + 1]) - Float4::load(&xs_[i]);
        const Float4 edge_y = Float4::load(&ys_[i + 1]) - Float4::load(&ys_[i]);
        const Float4 x = point.x - Float4::load(&xs_[i]);
        const Float4 y = point.y - Float4::load(&ys_[i]);
        const Float4 along = min(max((x * edge_x + y * edge_y) / (edge_x * edge_x + edge_y * edge_y), 0), 1);
        const Float4 gap_x = x - edge_x * along;
        const Float4 gap_y = y - edge_y * along;
        lanes = min(lanes, gap_x * gap_x + gap_y * gap_y);
    }
    const float least = std::ranges::min(lanes.values());
    return holds(point) ? std::sqrt(least) : -std::sqrt(least);
}

FreeSpace::Outside::Outside(const FreeSpace& space, vec2 from) {
    for (int i = 0; i <= rays; ++i) {
        xs_[i] = space.xs_[i] - from.x;
        ys_[i] = space.ys_[i] - from.y;
    }
    for (int i = 0; i < rays; ++i) {
        areas_[i] = xs_[i] * ys_[i + 1] - ys_[i] * xs_[i + 1];
        if (areas_[i] > 0) anticlockwise_ |= 1U << i;
    }
}

float FreeSpace::Outside::entry(vec2 direction) const {
    static_assert(rays == 32, "a bit for each corner");
    const Float4 x = direction.x;
    const Float4 y = direction.y;
    const auto four = [&](int i) {
        return at_most(x * Float4::load(&ys_[i]), y * Float4::load(&xs_[i])) << i;
    };
    const std::uint32_t right =
        four(0) | four(4) | four(8) | four(12) | four(16) | four(20) | four(24) | four(28);
    // The ray's line crosses an edge whose ends are on two sides of it. Its winding says if that is ahead.
    float nearest = never;
    for (auto ahead = (right ^ std::rotr(right, 1)) & ~(right ^ anticlockwise_); ahead != 0;
         ahead &= ahead - 1) {
        const int i = std::countr_zero(ahead);
        const float distance =
            areas_[i] / cross_in_plan(direction, {xs_[i + 1] - xs_[i], ys_[i + 1] - ys_[i]});
        if (distance >= 0) nearest = std::min(nearest, distance);
    }
    return nearest;
}

}  // namespace diorama
