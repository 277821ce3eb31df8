// Convex pieces, welded into one rigid body.
//
//     Body crate = make_body({{{{box}, friction, bounce}, mass}});
#pragma once

#include <functional>
#include <vector>

#include "physics/convex.h"
#include "techniques/geometry/object_id.h"
#include "techniques/portal/gate.h"

namespace diorama {

/// Its own frame has its origin at the centre of mass, and lies along the principal axes of inertia.
struct Body {
    struct Piece : Convex {
        float friction = 0;
        float bounce = 0;
    };

    Pose frame;
    std::vector<Piece> pieces;  ///< The solid ones.
    Obb local_box;              ///< Holds every part, solid or not.
    float mass = 1;
    vec3 inertia{1};
    float core_radius = 0;  ///< Of a sphere about the centre of mass that stays clear of what it rests on.
    bool passes_gates = true;
    /// Whether it collides with another body, a character or a fixed thing. Unset: with all of them.
    std::function<bool(ObjectId other)> collides;
    GatePass pass;
    /// Put where it is by a command, and not yet stepped. Its centre may then be beyond a gate's plane.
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
    /// Whether it would be partway through the gate with its frame at `at`.
    bool is_in(const Gate& gate, const SpaceMap& at) const;
    /// As a gate does: about its centre of mass, and at the same density.
    void scale_by(float factor);
};

/// What a body is made from.
struct BodyPart : Body::Piece {
    float mass = 0;
    bool solid = true;
    vec3 velocity{0};  ///< Of its centre. These two are for `motion_of_parts`.
    vec3 spin{0};

    float volume() const;
};

/// Its `frame` is in the frame that the parts are given in. There must be some, with some mass.
Body make_body(std::vector<BodyPart> parts);
/// For a body whose centre of mass and principal axes are known, and are the frame of the pieces.
Body make_body(std::vector<Body::Piece> pieces, float mass, vec3 inertia);

/// The velocity and spin that give a body the momentum which its parts have. All are in one frame.
std::pair<vec3, vec3> motion_of_parts(std::span<const BodyPart> parts);

}  // namespace diorama
