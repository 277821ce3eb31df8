// What a mesh's normals and areas say, before any grid is laid: the direction and the extent of its walls.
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

/// Stands up a model that has this axis up.
inline mat3 to_y_up(UpAxis up) {
    return {with_y_up(vec3(1, 0, 0), up), with_y_up(vec3(0, 1, 0), up), with_y_up(vec3(0, 0, 1), up)};
}

/// Calls `visit(index, triangle)` with local coordinates. Leaves out what is not finite or absurdly far.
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

/// Where most vertices are, and how far they typically lie from there. Strays do not move it.
struct Bulk {
    vec3 center{0};
    double radius = 1;

    /// Puts `center` at the origin, and makes `radius` 1 long.
    Basis basis() const { return {center, mat3(static_cast<float>(1 / radius))}; }
};
Bulk bulk_of(MeshView mesh);

/// A sampled triangle, which may represent many small ones.
struct Facet {
    Triangle triangle;
    vec3 normal{0};  ///< Unit length, to the side from which it is wound anticlockwise.
    float area = 0;  ///< Of all that it stands for.
    /// A length that grows with both the size and the number of the triangles that it stands for. Neither a
    /// hull's few large ones nor a statue's many small ones outweigh a level by this measure.
    float detail = 0;

    bool is_level() const { return std::abs(normal.y) > 0.95F; }
    bool is_upright() const { return std::abs(normal.y) < 0.3F; }
};

/// Every large triangle, and a few ten thousand of the small ones. Leaves out far-off strays.
std::vector<Facet> sample_facets(MeshView mesh, const Basis& basis);
void transform(std::vector<Facet>& facets, const mat3& rotation);

/// The turn about +Y, within ±45°, that lays the axes along the most wall.
float dominant_yaw(std::span<const Facet> facets);
/// Undoes a turn about +Y.
mat3 undo_yaw(float yaw);

/// How many triangles of one size would have as much area and as much detail: 12 for a cube.
float intricacy(std::span<const Facet> facets);

Aabb bounds_of(std::span<const Facet> facets);
/// The box around the walls: without a ground plate, a mast or a stray. Around everything if none is upright.
Aabb wall_bounds(std::span<const Facet> facets);

struct Weighted {
    float value = 0;
    float weight = 1;
};
/// The least value with `fraction` of the weight at or below it; 0 if there is none.
float quantile(std::vector<Weighted> values, float fraction);

}  // namespace diorama::surveying
