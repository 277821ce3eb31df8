// Boxes, spheres and capsules against each other: how far apart they are, and their contact points.
//
// Both shapes are in one frame. Units and signs are those of contact.h.
//
//     const Convex ball{{{center}, vec3(radius)}, true};
//     add_contacts(ball, Convex{crate}, contacts);  // which push the ball
#pragma once

#include "physics/contacts/contact.h"
#include "techniques/geometry/separation.h"

namespace diorama {

struct Convex {
    Obb box;
    bool round = false;  ///< The capsule along Y that fills the box; in a cube, that is a sphere.

    Capsule capsule() const {
        const vec3 half_axis = box.pose.direction({0, box.half_size.y - box.half_size.x, 0});
        return {box.pose.position - half_axis, box.pose.position + half_axis, box.half_size.x};
    }
    /// Of the sphere about its centre that holds it.
    float outer_radius() const { return round ? box.half_size.y : glm::length(box.half_size); }
    /// The farthest that a turn of one radian about the origin moves its surface.
    float swing_radius() const {
        return glm::length(box.pose.position) + outer_radius() - (round ? box.half_size.x : 0);
    }
    /// Half of its thinnest side.
    float inner_radius() const { return min_component(box.half_size); }
};

inline Convex operator*(const Pose& map, const Convex& shape) {
    // Most bodies are one piece about their centre.
    return {shape.box.pose == Pose{} ? Obb{map, shape.box.half_size} : map * shape.box, shape.round};
}

/// Gives `gap` and `axis` only. The gap is never wider than the true distance.
Separation separation(const Convex& shape, const Convex& other);
Separation separation(const Convex& shape, const Triangle& triangle);

/// None unless they touch. Points lie on `other`.
void add_contacts(const Convex& shape, const Convex& other, std::vector<Contact>& contacts);

}  // namespace diorama
