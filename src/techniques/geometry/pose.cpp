#include "techniques/geometry/pose.h"

#include <cmath>

namespace diorama {

Pose operator*(const Pose& outer, const Pose& inner) {
    return {outer.point(inner.position), glm::normalize(outer.rotation * inner.rotation)};
}

Pose inverse(const Pose& pose) {
    return {pose.local_point(vec3(0)), glm::conjugate(pose.rotation)};
}

Pose interpolate(const Pose& from, const Pose& to, float fraction) {
    if (fraction >= 1 || from == to) return to;
    return {glm::mix(from.position, to.position, fraction),
            glm::normalize(glm::slerp(from.rotation, to.rotation, fraction))};
}

mat4 to_matrix(const Pose& pose) {
    mat4 matrix = glm::mat4_cast(pose.rotation);
    matrix[3] = vec4(pose.position, 1);
    return matrix;
}

quat yaw_pitch_roll(float yaw, float pitch, float roll) {
    return glm::angleAxis(yaw, world_up) * glm::angleAxis(pitch, vec3(1, 0, 0)) *
           glm::angleAxis(roll, vec3(0, 0, 1));
}

float yaw_of(vec3 direction) {
    return std::atan2(-direction.x, -direction.z);
}

quat looking_along(vec3 forward, vec3 up) {
    const dvec3 back = -glm::normalize(dvec3(forward));
    dvec3 right = glm::cross(dvec3(up), back);
    if (glm::length(right) <= 1e-6 * glm::length(dvec3(up))) {
        right = glm::cross(std::abs(back.y) > 0.7 ? dvec3(0, 0, -back.y) : dvec3(world_up), back);
    }
    right = glm::normalize(right);
    return quat(glm::normalize(glm::quat_cast(glm::dmat3(right, glm::cross(back, right), back))));
}

vec3 turn_between(quat from, quat to) {
    quat turn = to * glm::conjugate(from);
    if (turn.w < 0) turn = -turn;
    const vec3 axis(turn.x, turn.y, turn.z);
    const float sine = glm::length(axis);
    return sine > 1e-6F ? axis * (2 * std::atan2(sine, turn.w) / sine) : vec3(0);
}

}  // namespace diorama
