// The handles that move and turn a thing, and what a pointer's ray means to them.
//
// Rays are in the world, in metres. Axes 0, 1 and 2 are the X, Y and Z of the gizmo's pose.
//
//     if (const auto handle = handle_at(gizmo, pressed_ray)) {
//         const auto from = point_on(gizmo, *handle, pressed_ray);
//         const auto to = point_on(gizmo, *handle, ray);
//         if (from && to) shift = gizmo.pose.direction(*to - *from);
//     }
#pragma once

#include <bitset>
#include <optional>
#include <vector>

#include "techniques/geometry/shapes.h"

namespace diorama {

struct GizmoHandle {
    /// An arrow moves along its axis, a ring turns about it, and a sheet moves across it.
    enum class Shape { arrow, ring, sheet };

    Shape shape = Shape::arrow;
    int axis = 0;

    bool operator==(const GizmoHandle&) const = default;
};

struct Gizmo {
    Pose pose;
    float radius = 0.5F;           ///< Of its rings.
    std::bitset<3> rings = 0b111;  ///< By axis: those that it has.
};

/// Its arrows and rings, but for those that cannot be steered along this line of sight.
std::vector<GizmoHandle> usable_handles(const Gizmo& gizmo, vec3 sight);

/// An arrow from tail to tip, or a ring and back to its start, in the world.
std::vector<vec3> outline_of(const Gizmo& gizmo, GizmoHandle handle, int segments);

/// The arrow or ring that the ray passes closest to, if it comes near one.
std::optional<GizmoHandle> handle_at(const Gizmo& gizmo, const Ray& ray);

/// In the gizmo's frame: the point of an arrow's line that is nearest the ray, or where the ray meets the
/// plane of a ring or a sheet. Nothing where it runs along them, or away.
std::optional<vec3> point_on(const Gizmo& gizmo, GizmoHandle handle, const Ray& ray);

/// In radians, anticlockwise about an axis of the gizmo's frame, from one point of that frame to another.
float angle_between(vec3 from, vec3 to, int axis);

}  // namespace diorama
