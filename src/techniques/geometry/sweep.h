// Raycasts, capsule sweeps and closest-point queries against two-sided triangles.
//
// The tolerances assume that lengths are in metres. A fraction runs from 0 to 1 along a move. Normals point
// from the triangle toward the capsule. A ray or move that contains NaN hits nothing.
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

/// The distance to the hit. Watertight: a ray through a shared edge hits at least one of the two triangles.
std::optional<float> intersect(const Ray& ray, const Triangle& triangle);
/// The distance to the sphere's surface, from outside or inside.
std::optional<float> intersect_sphere(const Ray& ray, vec3 center, float radius);

/// Whether the point projects onto the inside of the triangle. False for a degenerate triangle.
bool lies_over(const Triangle& triangle, vec3 point);
vec3 closest_point(const Triangle& triangle, vec3 point);
/// The closest points of two segments, in the order of the arguments.
std::pair<vec3, vec3> closest_between_segments(vec3 from, vec3 to, vec3 other_from, vec3 other_to);

struct Proximity {
    float gap = 0;   ///< Signed distance; negative if the shapes overlap.
    vec3 point{0};   ///< The closest point on the triangle.
    vec3 normal{0};  ///< From the triangle toward the capsule: the depenetration direction.
};

Proximity proximity(const Capsule& capsule, const Triangle& triangle);

struct SweepHit {
    float fraction = 0;  ///< How much of the displacement is travelled before the hit, from 0 to 1.
    vec3 point{0};
    vec3 normal{0};  ///< The contact normal. At an edge it differs from the face normal.
    std::size_t triangle = 0;
};

/// Sweeps a capsule and returns the first contact, accurate to 0.1 mm. A triangle that the capsule already
/// touches or overlaps is hit at fraction 0 if the capsule moves into it, and is otherwise ignored.
std::optional<SweepHit> sweep(const Capsule& capsule, vec3 displacement, std::span<const Triangle> triangles);
/// Sweeps a capsule against one triangle. Hits beyond the fraction `limit` are ignored.
std::optional<SweepHit> sweep(const Capsule& capsule, vec3 displacement, const Triangle& triangle,
                              float limit);

/// An upper bound on the floating-point error of a few additions near `point`.
float rounding_near(vec3 point);

/// A query volume: everything within `margin` of a capsule that is swept along `displacement`.
struct Reach {
    Capsule shape;
    vec3 displacement{0};
    float margin = 0;
    bool first_only = false;  ///< If true, the query need only return the triangle that `sweep` hits first.

    /// The capsule's radius plus `margin`, padded for rounding error and the tolerance of `sweep`.
    float safe_radius() const;
    Aabb bounds() const;
};

/// Clears `first_only`, since rounding may make another triangle the first hit.
inline Reach operator*(const SpaceMap& map, const Reach& reach) {
    return {map * reach.shape, map.vector(reach.displacement),
            (reach.margin + rounding_near(reach.shape.a)) * map.scale};
}

}  // namespace diorama
