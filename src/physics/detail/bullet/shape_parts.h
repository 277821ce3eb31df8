// Decomposes a Bullet collision shape into convex pieces and triangle meshes.
#pragma once

#include <list>

#include <btBulletCollisionCommon.h>

#include "physics/hull.h"

namespace diorama {

struct ShapeParts {
    struct Mesh {
        const btConcaveShape* shape = nullptr;
        Pose pose;
    };

    /// A dynamic (`loose`) body can have only convex pieces, so each of its meshes becomes a convex hull.
    ShapeParts(const btCollisionShape& shape, bool loose) { add(shape, {}, loose); }
    ShapeParts(const ShapeParts&) = delete;
    ShapeParts& operator=(const ShapeParts&) = delete;
    ~ShapeParts() = default;

    std::vector<Convex> pieces;
    std::vector<Mesh> meshes;

private:
    void add(const btCollisionShape& shape, const Pose& pose, bool loose);
    void add_hull(std::span<const vec3> points, const Pose& pose);
    /// Adds a hull of revolution. `points` are rings about +Y, each with one point toward +X.
    void add_turned(std::span<const vec3> points, const Pose& pose);

    std::list<Hull> hulls_;
};

// These functions append the triangles of a mesh at `pose`. They may return more than was asked for.

void add_triangles_in(const btConcaveShape& mesh, const Pose& pose, const Aabb& box,
                      std::vector<Triangle>& out);
void add_triangles_along(const btConcaveShape& mesh, const Pose& pose, vec3 from, vec3 to,
                         std::vector<Triangle>& out);

}  // namespace diorama
