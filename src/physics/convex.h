// The collision shapes of a dynamic body: boxes, spheres, capsules and convex hulls.
//
//     const Convex crate{{pose, half_size}};
//     const Convex ball{{{center}, vec3(radius)}, true};
#pragma once

#include "techniques/geometry/shapes.h"

namespace diorama {

struct Hull;

struct Convex {
    Obb box;
    bool round = false;  ///< If true, the shape is the Y-axis capsule that fills `box`: a sphere, for a cube.
    const Hull* hull = nullptr;  ///< If set, a polyhedron inside `box`. Not owned. See hull.h.

    Capsule capsule() const {
        const vec3 half_axis = box.pose.direction({0, box.half_size.y - box.half_size.x, 0});
        return {box.pose.position - half_axis, box.pose.position + half_axis, box.half_size.x};
    }
    bool is_sphere() const { return round && box.half_size.x == box.half_size.y; }
    /// The same kind of shape in another box.
    Convex in(const Obb& other) const { return {other, round, hull}; }
    /// The radius of the bounding sphere about the shape's centre.
    float outer_radius() const { return round ? box.half_size.y : glm::length(box.half_size); }
    /// The furthest that the surface moves in a rotation of one radian about the origin.
    float swing_radius() const {
        return glm::length(box.pose.position) + outer_radius() - (round ? box.half_size.x : 0);
    }
    /// Half of the shape's smallest dimension.
    float inner_radius() const { return min_component(box.half_size); }
};

inline Convex operator*(const Pose& map, const Convex& shape) {
    // Most bodies are one piece about their centre.
    return shape.in(shape.box.pose == Pose{} ? Obb{map, shape.box.half_size} : map * shape.box);
}

}  // namespace diorama
