// Basic shapes: ray, plane, AABB, OBB, capsule and triangle. Conventions are those of pose.h.
//
//     const Obb in_world = pose * Obb::of(local_bounds);
//     if (in_world.bounds().overlaps(region)) collide(triangles_of(in_world));
#pragma once

#include <array>
#include <limits>

#include "techniques/geometry/pose.h"

namespace diorama {

struct Ray {
    vec3 origin{0};
    vec3 direction{0, 0, -1};  ///< Unit length.

    vec3 at(float distance) const { return origin + direction * distance; }
    bool operator==(const Ray&) const = default;
};

/// The point where a ray hit a surface.
struct SurfacePoint {
    vec3 point{0};
    vec3 normal = world_up;  ///< Faces the ray's origin.
};

/// The front of a plane is the side that `normal` points to. `distance` is positive there.
struct Plane {
    vec3 normal = world_up;
    float offset = 0;

    static Plane through(vec3 point, vec3 unit_normal) {
        return {unit_normal, -glm::dot(unit_normal, point)};
    }
    float distance(vec3 point) const { return glm::dot(normal, point) + offset; }
    Plane flipped() const { return {-normal, -offset}; }
    bool operator==(const Plane&) const = default;
};

/// An axis-aligned bounding box. Empty until something is added.
struct Aabb {
    vec3 min{std::numeric_limits<float>::max()};
    vec3 max{std::numeric_limits<float>::lowest()};

    static Aabb around(vec3 center, vec3 half_size) { return {center - half_size, center + half_size}; }
    bool empty() const { return min.x > max.x; }
    vec3 center() const { return (min + max) * 0.5F; }
    vec3 size() const { return max - min; }
    Aabb grown(float margin) const { return {min - margin, max + margin}; }
    void add(vec3 point) { add(Aabb{point, point}); }
    void add(const Aabb& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }
    bool overlaps(const Aabb& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y &&
               min.z <= other.max.z && other.min.z <= max.z;
    }
    bool contains(vec3 point) const { return overlaps({point, point}); }
};

/// An oriented box; `pose` is at its centre.
struct Obb {
    Pose pose;
    vec3 half_size{0};

    static Obb of(const Aabb& box) { return {{box.center()}, box.size() * 0.5F}; }
    /// Bits 0, 1 and 2 of the index choose +X, +Y and +Z.
    std::array<vec3, 8> corners() const;
    /// The box's half extent along a unit direction.
    float extent_along(vec3 direction) const {
        return glm::dot(glm::abs(pose.local_direction(direction)), half_size);
    }
    Aabb bounds() const;

    bool operator==(const Obb&) const = default;
};

/// All points within `radius` of the segment from `a` to `b`. A sphere if `a == b`.
struct Capsule {
    vec3 a{0};
    vec3 b{0};
    float radius = 0;

    static Capsule sphere(vec3 center, float radius) { return {center, center, radius}; }
    vec3 center() const { return (a + b) * 0.5F; }
    Capsule moved(vec3 offset) const { return {a + offset, b + offset, radius}; }
    Aabb bounds() const { return Aabb{glm::min(a, b), glm::max(a, b)}.grown(radius); }
};

/// Two-sided: no technique relies on winding.
struct Triangle {
    vec3 a{0};
    vec3 b{0};
    vec3 c{0};

    /// The unnormalised normal. Its length is twice the triangle's area.
    vec3 area_normal() const { return glm::cross(b - a, c - a); }
    Aabb bounds() const { return {glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c))}; }
};

inline Obb operator*(const Pose& map, const Obb& box) {
    return {map * box.pose, box.half_size};
}
inline Capsule operator*(const Pose& map, const Capsule& capsule) {
    return {map.point(capsule.a), map.point(capsule.b), capsule.radius};
}
inline Triangle operator*(const Pose& map, const Triangle& triangle) {
    return {map.point(triangle.a), map.point(triangle.b), map.point(triangle.c)};
}
inline Plane operator*(const Pose& map, const Plane& plane) {
    return Plane::through(map.point(-plane.offset * plane.normal), map.direction(plane.normal));
}

/// The twelve triangles of a box's surface.
std::array<Triangle, 12> triangles_of(const Obb& box);

}  // namespace diorama
