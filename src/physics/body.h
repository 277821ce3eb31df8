// A rigid body made of convex pieces (a compound body).
//
//     Body crate = make_body({{{{box}, friction, bounce}, mass}});
#pragma once

#include <functional>
#include <vector>

#include "physics/convex.h"
#include "techniques/geometry/object_id.h"
#include "techniques/portal/gate.h"

namespace diorama {

/// The body's `frame` has its origin at the centre of mass and its axes along the principal axes of inertia.
struct Body {
    struct Piece : Convex {
        float friction = 0;
        float bounce = 0;
    };

    Pose frame;
    std::vector<Piece> pieces;  ///< The solid pieces only, in the body's frame.
    Obb local_box;              ///< Bounds every part, solid or not.
    float mass = 1;
    vec3 inertia{1};
    /// Radius of a sphere at the centre of mass that stays clear of resting contacts.
    float core_radius = 0;
    bool passes_gates = true;
    /// Collision filter for other bodies, characters and static objects. If unset, the body hits them all.
    std::function<bool(ObjectId other)> collides;
    GatePass pass;
    /// True from a teleport until the next step. The centre may then be behind a gate's plane.
    bool just_placed = true;

    Obb box() const { return frame * local_box; }
    /// A bounding box in the body's frame that is centred on the centre of mass.
    Obb box_about_center() const {
        const Pose& pose = local_box.pose;
        return {{vec3(0), pose.rotation},
                local_box.half_size + glm::abs(pose.local_direction(pose.position))};
    }
    bool is_ball() const {
        return pieces.size() == 1 && pieces.front().is_sphere() && pieces.front().box.pose == Pose{};
    }
    bool is_in(const Gate& gate) const { return is_in(gate, frame); }
    /// Whether the body would be partway through the gate if its frame were `at`.
    bool is_in(const Gate& gate, const SpaceMap& at) const;
    /// Resizes the body as a gate does: about its centre of mass, at constant density.
    void scale_by(float factor);
};

/// One part of the input to `make_body`.
struct BodyPart : Body::Piece {
    float mass = 0;
    bool solid = true;
    vec3 velocity{0};  ///< The velocity of the part's centre. Only `motion_of_parts` reads this and `spin`.
    vec3 spin{0};

    float volume() const;
};

/// Combines parts into a body. The result's `frame` is in the same space as the parts. The total mass must be
/// above 0.
Body make_body(std::vector<BodyPart> parts);
/// Makes a body with known mass properties. The pieces must be relative to the centre of mass, along the
/// principal axes.
Body make_body(std::vector<Body::Piece> pieces, float mass, vec3 inertia);

/// The linear and angular velocity that give the combined body the momentum of its parts, all in one frame.
std::pair<vec3, vec3> motion_of_parts(std::span<const BodyPart> parts);

}  // namespace diorama
