// Welds a loose object and its descendants into one compound rigid body.
#pragma once

#include "physics/body.h"
#include "world/scene_graph.h"

namespace diorama {

struct WeldedBody : Body {
    struct Member {
        ObjectId id;
        Pose local;
    };

    std::vector<Member> members;  ///< The root is first.
};

/// Keyed by root id, so that the iteration order is deterministic.
using Bodies = std::map<ObjectId, WeldedBody>;

WeldedBody weld(const SceneGraph& graph, ObjectId root);

/// The compound body's velocity and spin that conserve its members' current momentum.
std::pair<vec3, vec3> welded_motion(const SceneGraph& graph, ObjectId root);

}  // namespace diorama
