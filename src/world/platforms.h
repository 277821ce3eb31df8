// Moving platforms: fixed objects that have a velocity, a spin or a path, with all that is under them.
#pragma once

#include "world/world.h"

namespace diorama {

inline bool is_platform(const Object& object) {
    return !object.body && object.kind != Kind::character && object.moving();
}

/// The platform that moves an object: itself, or the highest of the moving parents above it. Null if it is
/// loose or still.
const Object* platform_of(const World& world, const Object& object);

/// Where a platform is once this fraction of the tick has passed. It stops at its `pace`.
Pose platform_pose(const Object& platform, float fraction);

/// What takes it to where its path has it one tick from now.
ObjectMotion motion_along_path(const Object& platform);

/// Whether either end moves, and the entry comes within `reach` of the point in this tick.
bool is_moving_near(const Gate& gate, vec3 point, float reach);

/// No part of a solid platform that comes within `reach` of the point in this tick is faster than this, on
/// this side of a gate or beyond. Nor is what a moving gate shows. 0 if none comes so near.
float platform_speed_near(const World& world, vec3 point, float reach);

/// The platform that is shoving a loose body toward a point, if one is. `scratch` saves allocating.
const Object* platform_behind(const World& world, ObjectId body, vec3 point, Surroundings& scratch);

}  // namespace diorama
