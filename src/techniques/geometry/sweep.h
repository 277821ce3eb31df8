// Rays and moving capsules against two-sided triangles.
//
//     if (const auto hit = sweep(capsule, step, triangles)) capsule = capsule.moved(step * hit->share);
#pragma once

#include <optional>
#include <span>
#include <utility>

#include "techniques/geometry/shapes.h"

namespace diorama {

/// The distance along the ray. Seams are watertight: a ray through a shared edge hits one side or both.
std::optional<float> intersect(const Ray& ray, const Triangle& triangle);
/// The distance to the sphere's surface, from outside or inside.
std::optional<float> intersect_sphere(const Ray& ray, vec3 center, float radius);

/// Whether the point's foot on the triangle's plane is inside it. Never for a triangle with no area.
bool lies_over(const Triangle& triangle, vec3 point);
vec3 closest_point(const Triangle& triangle, vec3 point);
/// The nearest points of two segments: on the first, and on the other.
std::pair<vec3, vec3> closest_between_segments(vec3 from, vec3 to, vec3 other_from, vec3 other_to);

struct Proximity {
    float gap = 0;   ///< Below 0 in overlap.
    vec3 point{0};   ///< On the triangle.
    vec3 normal{0};  ///< From the triangle toward the capsule: the way out.
};

Proximity proximity(const Capsule& capsule, const Triangle& triangle);

struct SweepHit {
    float share = 0;  ///< Of the displacement that is free.
    vec3 point{0};
    vec3 normal{0};  ///< Of the contact, which at an edge is not the triangle's own.
    std::size_t triangle = 0;
};

/// The first contact, to 0.1 mm. A triangle that the capsule already touches or overlaps stops it at
/// share 0 if it moves inward, and not at all if it moves along or away.
std::optional<SweepHit> sweep(const Capsule& capsule, vec3 displacement, std::span<const Triangle> triangles);

}  // namespace diorama
