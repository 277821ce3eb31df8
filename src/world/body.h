// A loose object and all that is under it, welded into one rigid body.
#pragma once

#include "techniques/portal/gate.h"
#include "world/scene_graph.h"

namespace diorama {

/// Its own frame has its origin at the centre of mass, and the axes of its root.
struct Body {
    struct Member {
        ObjectId id;
        Pose local;
    };
    struct Piece {
        Obb box;
        bool round = false;  ///< The sphere inside `box`.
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
    Obb box_about_center() const { return {{}, local_box.half_size + glm::abs(local_box.pose.position)}; }
    bool is_in(const Gate& gate) const { return is_in(gate, frame); }
    /// Whether it would be partway through the gate with its frame at `at`.
    bool is_in(const Gate& gate, const Pose& at) const;
};

/// By root, so in an order that does not depend on addresses.
using Bodies = std::map<ObjectId, Body>;

Body make_body(const SceneGraph& graph, ObjectId root);

}  // namespace diorama
