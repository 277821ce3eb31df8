// A loose object and all that is under it, as one rigid body.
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

/// By root, so in an order that does not depend on addresses.
using Bodies = std::map<ObjectId, WeldedBody>;

WeldedBody weld(const SceneGraph& graph, ObjectId root);

/// The velocity and spin that keep the momentum which the members have, each moving as it does now.
std::pair<vec3, vec3> welded_motion(const SceneGraph& graph, ObjectId root);

}  // namespace diorama
