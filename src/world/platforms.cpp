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
    quat turn = goal.rotation * glm::conjugate(platform.pose.rotation);
    if (turn.w < 0) turn = -turn;
    const vec3 axis(turn.x, turn.y, turn.z);
    const float sine = glm::length(axis);
    // Rounding would keep one that waits trembling.
    if (next == platform.path->at(platform.path_seconds)) return {};
    const vec3 angle = sine > 1e-6F ? axis * (2 * std::atan2(sine, turn.w) / sine) : vec3(0);
    return {(goal.position - platform.pose.position) / tick_seconds, angle / tick_seconds};
}

}  // namespace diorama
