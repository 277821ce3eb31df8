// The feeler raycast that the camera uses to find walls. It can tell a wall from a pillar in the same mesh.
//
//     const WallCast cast = [&](const Ray& ray, float length) { return level.raycast(ray, length); };
#pragma once

#include <functional>
#include <optional>

#include "techniques/geometry/casts.h"

namespace diorama {

struct FeelerHit {
    float distance = 0;
    vec3 normal{0};  ///< Faces the ray. In the ray's starting frame, even if the ray passed through gates.
};

/// A raycast against everything that may be a wall, floor or ceiling. Exclude known furniture.
using WallCast = std::function<std::optional<FeelerHit>(const Ray& ray, float length)>;

/// Adapts `casts`, which must outlive the result.
inline WallCast wall_cast(const Casts& casts) {
    return [&casts](const Ray& ray, float length) -> std::optional<FeelerHit> {
        const auto hit = casts.raycast(ray, length, {CastLayer::walls});
        if (!hit) return std::nullopt;
        return FeelerHit{hit->distance, hit->normal};
    };
}

/// Like `cast`, but returns no hit for a narrow object such as a pillar or a lamp. An object is narrow if a
/// ray on each side misses it.
inline std::optional<FeelerHit> cast_for_wall(const WallCast& cast, const Ray& ray, float length,
                                              float prop_size) {
    constexpr float passed = 0.3F;
    const auto hit = cast(ray, length);
    if (!hit) return hit;
    const vec3 level = glm::cross(ray.direction, world_up);
    const vec3 aside = glm::length(level) > 0.01F ? glm::normalize(level) : vec3(1, 0, 0);
    for (const float sign : {-1.0F, 1.0F}) {
        const vec3 way = ray.direction * hit->distance + aside * (sign * 0.6F * prop_size);
        if (cast({ray.origin, glm::normalize(way)}, glm::length(way) + passed)) return hit;
    }
    return std::nullopt;
}

}  // namespace diorama
