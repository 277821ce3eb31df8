// Giving a platform a path, as an edit of the level.
#pragma once

#include "core/platform_path.h"
#include "modes/stage.h"

namespace diorama {

/// Why it cannot have a path, if it cannot.
Status check_takes_path(const World& world, const Object& object);

/// Where its first stop is, or would be. For one that moves, that is where the level has it.
Pose first_stop_of(const Stage& stage, const Object& platform);

/// As play, and no edit: a platform that is on its way goes back to its first stop, and starts again.
void send_to_first_stop(Stage& stage, const Object& platform);

/// The stops are in the frame of `first_stop_of`, and the platform starts again from the first. With fewer
/// than two, it has no path.
void give_path(Stage& stage, const Object& platform, PlatformPath path);

}  // namespace diorama
