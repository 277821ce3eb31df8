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

}  // namespace diorama
