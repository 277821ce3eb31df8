// A loose object and all that is under it, welded into one rigid body.
#pragma once

#include "techniques/contacts/convex.h"
#include "techniques/portal/gate.h"
#include "world/scene_graph.h"

namespace diorama {

/// Its own frame has its origin at the centre of mass, and lies along the principal axes of inertia.
struct Body {
    struct Member {
        ObjectId id;
        Pose local;
    };
    struct Piece : Convex {
        float friction = 0;
        float bounce = 0;
    };

    ObjectId root;
    Pose frame;
    std::vector<Member> members;
    std::vector<Piece> pieces;  ///< The solid ones.
    Obb local_box;              ///< Holds every member.
    float mass = 1;
    vec3 inertia{1};
    float core_radius = 0;  ///< Of a sphere about the centre of mass that stays clear of what it rests on.
    bool passes_gates = true;
    /// Put where it is by a command, and not yet stepped. Its centre may then be beyond a gate's plane.
    bool just_placed = true;

    Obb box() const { return frame * local_box; }
    /// Holds it too, in its own frame, and has the centre of mass for its centre.
    Obb box_about_center() const {
        const Pose& pose = local_box.pose;
        return {{vec3(0), pose.rotation},
                local_box.half_size + glm::abs(pose.local_direction(pose.position))};
    }
    bool is_ball() const {
        return pieces.size() == 1 && pieces.front().round && pieces.front().box.pose == Pose{};
    }
    bool is_in(const Gate& gate) const { return is_in(gate, frame); }
    /// Whether it would be partway through the gate with its frame at `at`.
    bool is_in(const Gate& gate, const Pose& at) const;
};

/// By root, so in an order that does not depend on addresses.
using Bodies = std::map<ObjectId, Body>;

Body make_body(const SceneGraph& graph, ObjectId root);

/// The velocity and spin that give the body the momentum which its members have, each moving as it does now.
std::pair<vec3, vec3> motion_of_members(const SceneGraph& graph, const Body& body);

}  // namespace diorama
