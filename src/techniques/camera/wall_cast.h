// The raycast by which a camera feels for walls, and how it tells a wall from a pillar in one mesh.
//
//     const WallCast cast = [&](const Ray& ray, float length) { return level.raycast(ray, length); };
#pragma once

#include <functional>
#include <optional>

#include "techniques/geometry/casts.h"

namespace diorama {

struct FeelerHit {
    float distance = 0;
    vec3 normal{0};  ///< Faces the ray, in the ray's own frame whatever gates it has passed.
};

/// Against all that may be a wall, a floor or a ceiling. Leave out what you know to be furniture.
using WallCast = std::function<std::optional<FeelerHit>(const Ray& ray, float length)>;

/// `casts` must outlive it.
inline WallCast wall_cast(const Casts& casts) {
    return [&casts](const Ray& ray, float length) -> std::optional<FeelerHit> {
        const auto hit = casts.raycast(ray, length, {CastLayer::walls});
        if (!hit) return std::nullopt;
        return FeelerHit{hit->distance, hit->normal};
    };
}

/// As `cast`, but it gives nothing where rays on both sides pass what it hit, as they do a pillar or a lamp.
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
