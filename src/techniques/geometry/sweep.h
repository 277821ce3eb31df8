// Rays and moving capsules against two-sided triangles.
//
// Lengths are metres, which the tolerances assume. A fraction is a part of a move, from 0 to 1, and a normal
// points out of the triangle toward the capsule. A ray or a move with NaN in it hits nothing.
//
//     const auto hit = sweep(capsule, step, triangles);
//     capsule = capsule.moved(hit ? step * hit->fraction : step);
#pragma once

#include <optional>
#include <span>
#include <utility>

#include "techniques/geometry/shapes.h"
#include "techniques/geometry/space_map.h"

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
    float fraction = 0;  ///< Of the displacement that is free.
    vec3 point{0};
    vec3 normal{0};  ///< Of the contact, which at an edge is not the triangle's own.
    std::size_t triangle = 0;
};

/// The first contact, to 0.1 mm. A triangle that the capsule already touches or overlaps stops it at
/// fraction 0 if it moves inward, and not at all if it moves along or away.
std::optional<SweepHit> sweep(const Capsule& capsule, vec3 displacement, std::span<const Triangle> triangles);
/// The same for one triangle, if that is met within the fraction `limit`.
std::optional<SweepHit> sweep(const Capsule& capsule, vec3 displacement, const Triangle& triangle,
                              float limit);

/// Bounds the error of a few sums of coordinates like these.
float rounding_near(vec3 point);

/// Asks for the triangles that come within `margin` of a capsule on a straight move.
struct Reach {
    Capsule shape;
    vec3 displacement{0};
    float margin = 0;
    bool first_only = false;  ///< All but the one that `sweep` would meet may be left out.

    /// The radius and the margin, and enough more for rounding and for the tolerance of `sweep`.
    float safe_radius() const;
    Aabb bounds() const;
};

/// Clears `first_only`, since rounding may make another triangle the first hit.
inline Reach operator*(const SpaceMap& map, const Reach& reach) {
    return {map * reach.shape, map.vector(reach.displacement),
            (reach.margin + rounding_near(reach.shape.a)) * map.scale};
}

}  // namespace diorama
