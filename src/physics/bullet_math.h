// Conversions between Bullet's math types and glm's.
//
//     const Pose pose = from_bullet(body.getWorldTransform());
#pragma once

#include <LinearMath/btTransform.h>

#include "techniques/geometry/pose.h"

namespace diorama {

static_assert(sizeof(btScalar) == sizeof(float), "Diorama needs a Bullet of single precision");

inline btVector3 to_bullet(vec3 value) {
    return {value.x, value.y, value.z};
}

inline btTransform to_bullet(const Pose& pose) {
    const quat& turn = pose.rotation;
    return btTransform({turn.x, turn.y, turn.z, turn.w}, to_bullet(pose.position));
}

inline vec3 from_bullet(const btVector3& value) {
    return {value.x(), value.y(), value.z()};
}

inline mat3 from_bullet(const btMatrix3x3& matrix) {
    return {from_bullet(matrix.getColumn(0)), from_bullet(matrix.getColumn(1)),
            from_bullet(matrix.getColumn(2))};
}

inline Pose from_bullet(const btTransform& transform) {
    const btQuaternion turn = transform.getRotation();
    return {from_bullet(transform.getOrigin()), glm::normalize(quat(turn.w(), turn.x(), turn.y(), turn.z()))};
}

/// The rotation whose axes are the principal axes of a symmetric tensor, such as an inertia tensor.
inline quat principal_axes(const mat3& tensor) {
    // Bullet treats terms under float epsilon as zero, so a light body's tensor is scaled up first.
    const mat3 scaled = tensor / (tensor[0][0] + tensor[1][1] + tensor[2][2]);
    btMatrix3x3 axes;
    btMatrix3x3(to_bullet(scaled[0]), to_bullet(scaled[1]), to_bullet(scaled[2]))
        .diagonalize(axes, 1e-7F, 30);
    return glm::normalize(glm::quat_cast(from_bullet(axes)));
}

}  // namespace diorama
