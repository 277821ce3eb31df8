// Estimates the direction and extent of a mesh's walls from its normals and areas, without a grid.
//
// Part of survey.h, like all of the namespace `surveying`. Nothing here depends on a triangle's winding.
//
// Lengths are in whatever unit the basis gives, with +Y up. A yaw is in radians, anticlockwise from above.
//
//     const float yaw = dominant_yaw(sample_facets(mesh, {}));
#pragma once

#include <algorithm>
#include <cmath>

#include "techniques/room/survey.h"

namespace diorama::surveying {

/// Maps a mesh into coordinates near zero, where floats are exact enough and areas do not overflow.
struct Basis {
    vec3 origin{0};
    mat3 axes{1};

    vec3 local(vec3 point) const { return axes * (point - origin); }
    vec3 world(vec3 point) const { return origin + glm::inverse(axes) * point; }
    Basis then(const mat3& map) const { return {origin, map * axes}; }
};

/// The rotation that makes a model with this up axis Y-up.
inline mat3 to_y_up(UpAxis up) {
    return {with_y_up(vec3(1, 0, 0), up), with_y_up(vec3(0, 1, 0), up), with_y_up(vec3(0, 0, 1), up)};
}

/// Calls `visit(index, triangle)` in local coordinates. Skips triangles that are not finite or absurdly far.
template <typename Visit>
void for_each_triangle(MeshView mesh, const Basis& basis, Visit&& visit) {
    constexpr float reach = 1e7F;
    for (std::size_t i = 0; i < mesh.triangle_count(); ++i) {
        const Triangle raw = mesh.triangle(i);
        const Triangle local{basis.local(raw.a), basis.local(raw.b), basis.local(raw.c)};
        const vec3 sum = glm::abs(local.a) + glm::abs(local.b) + glm::abs(local.c);
        if (sum.x + sum.y + sum.z < reach) visit(i, local);
    }
}

/// The centre and typical radius of the bulk of the vertices. Outliers do not affect it.
struct Bulk {
    vec3 center{0};
    double radius = 1;

    /// Maps `center` to the origin and `radius` to 1.
    Basis basis() const { return {center, mat3(static_cast<float>(1 / radius))}; }
};
Bulk bulk_of(MeshView mesh);

/// A sampled triangle, which may represent many small ones.
struct Facet {
    Triangle triangle;
    vec3 normal{0};  ///< Unit length, by anticlockwise winding.
    float area = 0;  ///< The total area of the triangles that this facet represents.
    /// A length that grows with both the size and the number of the triangles represented. By this measure,
    /// neither a hull's few large triangles nor a statue's many small ones outweigh a level.
    float detail = 0;

    bool is_level() const { return std::abs(normal.y) > 0.95F; }
    bool is_upright() const { return std::abs(normal.y) < 0.3F; }
};

/// Samples every large triangle and some tens of thousands of the small ones. Skips distant outliers.
std::vector<Facet> sample_facets(MeshView mesh, const Basis& basis);
void transform(std::vector<Facet>& facets, const mat3& rotation);

/// The yaw, within ±45°, that aligns the axes with the most wall area.
float dominant_yaw(std::span<const Facet> facets);
/// Undoes a turn about +Y.
mat3 undo_yaw(float yaw);

/// The number of equal triangles that would have the same area and detail: 12 for a cube.
float intricacy(std::span<const Facet> facets);

Aabb bounds_of(std::span<const Facet> facets);
/// The bounds of the walls, without ground plates, masts or outliers. Bounds everything if there are no
/// upright facets.
Aabb wall_bounds(std::span<const Facet> facets);

struct Weighted {
    float value = 0;
    float weight = 1;
};
/// The smallest value with `fraction` of the weight at or below it, or 0 if there is none.
float quantile(std::vector<Weighted> values, float fraction);

}  // namespace diorama::surveying
