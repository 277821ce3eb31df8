// Level edits that give a platform a path.
#pragma once

#include "core/platform_path.h"
#include "modes/stage.h"

namespace diorama {

/// Checks that the object can have a path.
Status check_takes_path(const World& world, const Object& object);

/// The pose of the platform's first stop, even if it has no path yet. A moving platform's comes from the
/// level.
Pose first_stop_of(const Stage& stage, const Object& platform);

/// Sends a moving platform back to its first stop and restarts it. This counts as play, not as an edit.
void send_to_first_stop(Stage& stage, const Object& platform);

/// Sets the path, and restarts the platform from the first stop. The stops are relative to `first_stop_of`.
/// Fewer than two stops remove the path.
void give_path(Stage& stage, const Object& platform, PlatformPath path);

}  // namespace diorama
