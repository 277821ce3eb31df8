// What makes an object a door: it turns about an upright axis, with all that is under it.
#pragma once

#include <optional>

#include "techniques/geometry/pose.h"

namespace diorama {

struct Hinge {
    /// A point of the axis, which runs along the object's own +Y. Like a vertex of its model, it is in the
    /// object's own frame and is multiplied by the object's `size`.
    vec3 at{0};
    float swing = glm::half_pi<float>();  ///< The turn that opens it, in radians. Positive is to the left.
    bool open = false;                    ///< The object's pose has been turned by `angle()`.
    /// While it is open: the pose that it had, so that shutting it is exact. It counts only if the door has
    /// not been moved since.
    std::optional<Pose> shut_pose;
    /// While it is open: its turn, where something kept it from its `swing`.
    std::optional<float> turn;

    float angle() const { return turn.value_or(swing); }
    bool operator==(const Hinge&) const = default;
};

/// The pose of an object of this `size` after a turn by `angle` about its hinge.
inline Pose swung(const Pose& pose, vec3 size, const Hinge& hinge, float angle) {
    const quat rotation = glm::normalize(pose.rotation * yaw_pitch_roll(angle));
    return {pose.point(hinge.at * size) - rotation * (hinge.at * size), rotation};
}

/// Where an object that now has this pose is when it is shut.
inline Pose pose_when_shut(const Pose& pose, vec3 size, const Hinge& hinge) {
    if (!hinge.open) return pose;
    if (hinge.shut_pose && swung(*hinge.shut_pose, size, hinge, hinge.angle()) == pose)
        return *hinge.shut_pose;
    return swung(pose, size, hinge, -hinge.angle());
}

}  // namespace diorama
