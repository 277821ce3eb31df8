// Moving platforms: fixed objects that have a velocity, a spin or a path, with all that is under them.
#pragma once

#include "world/world.h"

namespace diorama {

inline bool is_platform(const Object& object) {
    return !object.body && object.kind != Kind::character && object.moving();
}

// `Graph` is a `World`, or its `SceneGraph`.

/// The object itself, or the highest of the moving parents above it.
template <typename Graph>
const Object& highest_mover(const Graph& graph, const Object& object) {
    const Object* top = &object;
    while (top->parent && graph[top->parent].moving()) top = &graph[top->parent];
    return *top;
}

/// The platform that moves an object. Null if it is loose or still.
template <typename Graph>
const Object* platform_of(const Graph& graph, const Object& object) {
    return is_platform(object) ? &highest_mover(graph, object) : nullptr;
}

/// Where a platform is once this fraction of the tick has passed. It stops at its `pace`.
Pose platform_pose(const Object& platform, float fraction);

/// What takes it to where its path has it one tick from now.
ObjectMotion motion_along_path(const Object& platform);

}  // namespace diorama
