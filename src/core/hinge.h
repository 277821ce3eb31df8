// A hinge makes an object a door: the object and its descendants rotate about an upright axis.
#pragma once

#include <optional>

#include "techniques/geometry/pose.h"

namespace diorama {

struct Hinge {
    /// A point on the axis, which runs along the object's local +Y. Like a model vertex, the point is in
    /// local space and is multiplied by the object's `size`.
    vec3 at{0};
    float swing = glm::half_pi<float>();  ///< The opening angle, in radians. Positive is to the left.
    bool open = false;                    ///< The object's pose has been turned by `angle()`.
    /// While open: the pose from before opening, so that shutting restores it exactly. Ignored if the door
    /// has been moved since.
    std::optional<Pose> shut_pose;
    /// While open: the actual angle, if an obstacle stopped the door short of `swing`.
    std::optional<float> turn;

    float angle() const { return turn.value_or(swing); }
    bool operator==(const Hinge&) const = default;
};

/// The pose of an object of this `size` after a turn by `angle` about its hinge.
inline Pose swung(const Pose& pose, vec3 size, const Hinge& hinge, float angle) {
    const quat rotation = glm::normalize(pose.rotation * yaw_pitch_roll(angle));
    return {pose.point(hinge.at * size) - rotation * (hinge.at * size), rotation};
}

/// The shut pose of a door whose current pose is `pose`.
inline Pose pose_when_shut(const Pose& pose, vec3 size, const Hinge& hinge) {
    if (!hinge.open) return pose;
    if (hinge.shut_pose && swung(*hinge.shut_pose, size, hinge, hinge.angle()) == pose)
        return *hinge.shut_pose;
    return swung(pose, size, hinge, -hinge.angle());
}

}  // namespace diorama
