#include "world/platforms.h"

#include <algorithm>

#include "core/platform_path.h"

namespace diorama {

Pose platform_pose(const Object& platform, float fraction) {
    const float seconds = std::min(fraction, platform.pace) * tick_seconds;
    Pose pose{platform.pose.position + platform.velocity * seconds, platform.pose.rotation};
    if (const float rate = glm::length(platform.spin); rate * seconds > 0)
        pose.rotation = glm::normalize(glm::angleAxis(rate * seconds, platform.spin / rate) * pose.rotation);
    return pose;
}

ObjectMotion motion_along_path(const Object& platform) {
    const Pose next = platform.path->at(platform.path_seconds + tick_seconds);
    const Pose goal = platform.path_start * next;
    // Rounding would keep one that waits trembling.
    if (next == platform.path->at(platform.path_seconds)) return {};
    const vec3 angle = turn_between(platform.pose.rotation, goal.rotation);
    return {(goal.position - platform.pose.position) / tick_seconds, angle / tick_seconds};
}

}  // namespace diorama
