// Rigid transforms, and the conventions that all the techniques share.
//
// Coordinates are right-handed, with +Y up, in metres. Objects and cameras face along their own -Z.
// Angles are in radians unless their name says degrees.
//
// A positive yaw turns to the left, and a positive pitch upward. Rotations are unit quaternions. Like glm,
// the techniques need NOMINMAX to be defined before <windows.h>.
//
//     const Pose body{feet, yaw_pitch_roll(yaw)};
//     const Pose hand_in_world = body * hand_on_body;
#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

namespace diorama {

using glm::dvec3;
using glm::mat3;
using glm::mat4;
using glm::quat;
using glm::vec2;
using glm::vec3;
using glm::vec4;

inline constexpr vec3 world_up{0, 1, 0};
inline constexpr quat no_rotation{1, 0, 0, 0};

/// A rotation followed by a translation: a place in the world, or a map between two frames.
struct Pose {
    vec3 position{0};
    quat rotation = no_rotation;

    vec3 point(vec3 local) const { return position + rotation * local; }
    vec3 direction(vec3 local) const { return rotation * local; }
    vec3 local_point(vec3 world) const { return glm::conjugate(rotation) * (world - position); }
    vec3 local_direction(vec3 world) const { return glm::conjugate(rotation) * world; }

    vec3 right() const { return direction({1, 0, 0}); }
    vec3 up() const { return direction({0, 1, 0}); }
    vec3 forward() const { return direction({0, 0, -1}); }

    bool operator==(const Pose&) const = default;
};

/// Applies `inner` first, then `outer`, as with matrices.
Pose operator*(const Pose& outer, const Pose& inner);
Pose inverse(const Pose& pose);
Pose interpolate(const Pose& from, const Pose& to, float fraction);
mat4 to_matrix(const Pose& pose);

/// The rotation whose matrix is Ry·Rx·Rz.
quat yaw_pitch_roll(float yaw, float pitch = 0, float roll = 0);
/// The yaw that turns -Z toward `direction`; positive is to the left.
float yaw_of(vec3 direction);
/// A look-at rotation: -Z along `forward`, +Y as close to `up` as possible. The two may be parallel.
quat looking_along(vec3 forward, vec3 up = world_up);
/// The shortest turn from one rotation to another, as a rotation vector: its axis, scaled by its angle.
vec3 turn_between(quat from, quat to);

template <typename Vector>
auto max_component(const Vector& vector) {
    return glm::max(glm::max(vector.x, vector.y), vector.z);
}

template <typename Vector>
auto min_component(const Vector& vector) {
    return glm::min(glm::min(vector.x, vector.y), vector.z);
}

/// For assertions. NaN passes, because queries accept NaN and return no hit.
inline bool is_unit(vec3 vector) {
    return !(glm::abs(glm::dot(vector, vector) - 1) > 0.01F);
}

inline vec3 no_longer_than(vec3 vector, float limit) {
    const float length = glm::length(vector);
    return length > limit ? vector * (limit / length) : vector;
}

}  // namespace diorama
