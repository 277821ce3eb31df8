// Moving (kinematic) platforms: fixed objects with a velocity, a spin or a path, and their descendants.
#pragma once

#include "world/world.h"

namespace diorama {

inline bool is_platform(const Object& object) {
    return !object.body && object.kind != Kind::character && object.moving();
}

// `Graph` is a `World`, or its `SceneGraph`.

/// The top of the object's chain of moving ancestors, or the object itself if its parent does not move.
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

/// A platform's pose after this fraction of the tick. The fraction is capped at the platform's `pace`.
Pose platform_pose(const Object& platform, float fraction);

/// The velocities that take the platform to its path's pose for the next tick.
ObjectMotion motion_along_path(const Object& platform);

}  // namespace diorama
