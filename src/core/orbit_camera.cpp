#include "core/orbit_camera.h"

#include <algorithm>
#include <cmath>

namespace diorama {

OrbitCamera OrbitCamera::from(const Pose& pose, float pivot_distance) {
    const vec3 forward = pose.forward();
    const float level = glm::length(vec2(forward.x, forward.z));
    // Straight up or down, the heading shows only in which way the top of the picture lies.
    const vec3 heading = level > 1e-3F ? forward : pose.up() * -forward.y;
    return {pose.position, yaw_of(heading), std::atan2(forward.y, level), pivot_distance};
}

void OrbitCamera::look(float by_yaw, float by_pitch) {
    const float steepest = glm::radians(89.0F);
    yaw = std::remainder(yaw + by_yaw, glm::two_pi<float>());
    pitch = std::clamp(pitch + by_pitch, -steepest, steepest);
}

void OrbitCamera::orbit(float by_yaw, float by_pitch) {
    const vec3 center = pivot();
    look(by_yaw, by_pitch);
    eye = center - pose().forward() * distance;
}

void OrbitCamera::zoom(float factor) {
    const vec3 center = pivot();
    distance = std::clamp(distance * factor, 0.2F, 2000.0F);
    eye = center - pose().forward() * distance;
}

void OrbitCamera::pan(vec2 screen, const Lens& lens) {
    eye -= pose().direction(vec3(screen * lens.half_size_at(distance), 0));
}

void OrbitCamera::fly(vec3 move) {
    eye += pose().direction({move.x, 0, -move.z}) + world_up * move.y;
}

OrbitCamera framing(const Obb& box, const Lens& lens, float yaw, float pitch) {
    const Pose at_center{box.pose.position, yaw_pitch_roll(yaw, pitch)};
    const vec2 slope = lens.half_size_at(1);
    float distance = 0;
    for (const vec3 corner : box.corners()) {
        const vec3 local = at_center.local_point(corner);
        const float depth =
            std::max({std::abs(local.x) / slope.x, std::abs(local.y) / slope.y, lens.near_distance});
        distance = std::max(distance, local.z + depth);
    }
    return {at_center.point({0, 0, distance}), yaw, pitch, distance};
}

}  // namespace diorama
