// The transform from one side of a portal to the other: uniform scale, rotation and translation. It also
// transforms velocities, even if the portals move.
//
// Conventions are those of pose.h. Lengths and speeds are multiplied by `scale`; angles and times are kept.
//
//     velocity = map.velocity(body.position, velocity);
//     body = map * body;
//     radius *= map.scale;
#pragma once

#include "techniques/geometry/shapes.h"

namespace diorama {

/// Applies the scale about the origin, then the rotation, then the translation.
struct SpaceMap {
    vec3 position{0};
    quat rotation = no_rotation;
    float scale = 1;
    // The motion of the map. A point at rest that maps to `point` gets the velocity
    // `drift + cross(spin, point)`.
    vec3 drift{0};
    vec3 spin{0};

    SpaceMap() = default;
    SpaceMap(const Pose& pose, float factor = 1)
        : position(pose.position), rotation(pose.rotation), scale(factor) {}
    /// The local-to-world map of a moving object, given its origin's velocity and its angular velocity.
    static SpaceMap moving(const Pose& pose, vec3 velocity, vec3 spin);

    vec3 point(vec3 local) const { return position + vector(local); }
    /// Rotates a direction without scaling it.
    vec3 direction(vec3 local) const { return rotation * local; }
    /// Rotates and scales a displacement or a relative velocity.
    vec3 vector(vec3 local) const { return rotation * (local * scale); }
    vec3 velocity(vec3 local_point, vec3 local_velocity) const {
        return vector(local_velocity) + drift + glm::cross(spin, point(local_point));
    }
    vec3 angular_velocity(vec3 local) const { return direction(local) + spin; }

    vec3 local_point(vec3 mapped) const { return local_vector(mapped - position); }
    vec3 local_direction(vec3 mapped) const { return glm::conjugate(rotation) * mapped; }
    vec3 local_vector(vec3 mapped) const { return local_direction(mapped) / scale; }
    vec3 local_velocity(vec3 mapped_point, vec3 mapped_velocity) const {
        return local_vector(mapped_velocity - drift - glm::cross(spin, mapped_point));
    }
    vec3 local_angular_velocity(vec3 mapped) const { return local_direction(mapped - spin); }

    vec3 up() const { return direction(world_up); }
    /// The translation and rotation, without the scale.
    Pose pose() const { return {position, rotation}; }
    bool moves() const { return drift != vec3(0) || spin != vec3(0); }
    bool operator==(const SpaceMap&) const = default;
};

/// Applies `inner` first, then `outer`.
SpaceMap operator*(const SpaceMap& outer, const SpaceMap& inner);
SpaceMap inverse(const SpaceMap& map);
/// Extrapolates a moving map by a short time.
SpaceMap advanced(SpaceMap map, float seconds);

/// Transforms a pose. A pose has no size, so the caller must scale the object by `map.scale`.
inline Pose operator*(const SpaceMap& map, const Pose& pose) {
    return {map.point(pose.position), glm::normalize(map.rotation * pose.rotation)};
}
inline Obb operator*(const SpaceMap& map, const Obb& box) {
    return {map * box.pose, box.half_size * map.scale};
}
inline Capsule operator*(const SpaceMap& map, const Capsule& capsule) {
    return {map.point(capsule.a), map.point(capsule.b), capsule.radius * map.scale};
}
inline Triangle operator*(const SpaceMap& map, const Triangle& triangle) {
    return {map.point(triangle.a), map.point(triangle.b), map.point(triangle.c)};
}
inline Plane operator*(const SpaceMap& map, const Plane& plane) {
    return Plane::through(map.point(-plane.offset * plane.normal), map.direction(plane.normal));
}

/// Scales a box, and its position, about the origin of the frame that it is given in.
inline Obb scaled(const Obb& box, float scale) {
    return {{box.pose.position * scale, box.pose.rotation}, box.half_size * scale};
}

/// The product of two scales, snapped to 1 if very close, so that a round trip restores the exact size.
inline float combined_scale(float first, float second) {
    return glm::abs(first * second - 1) < 1e-5F ? 1 : first * second;
}

}  // namespace diorama
