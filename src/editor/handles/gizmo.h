// The gizmo that moves and rotates an object: picking its handles with a ray, and dragging them.
//
// Rays are in world space, in metres. Axes 0, 1 and 2 are the X, Y and Z of the gizmo's pose.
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
    /// An arrow moves along its axis, a ring rotates about it, and a sheet moves in the plane perpendicular
    /// to it.
    enum class Shape { arrow, ring, sheet };

    Shape shape = Shape::arrow;
    int axis = 0;

    bool operator==(const GizmoHandle&) const = default;
};

struct Gizmo {
    Pose pose;
    float radius = 0.5F;           ///< The radius of the rings.
    std::bitset<3> rings = 0b111;  ///< Which axes have a ring.
};

/// The gizmo's arrows and rings, except those that cannot be dragged from this view direction.
std::vector<GizmoHandle> usable_handles(const Gizmo& gizmo, vec3 sight);

/// A handle as a world-space polyline: an arrow from tail to tip, or a closed ring.
std::vector<vec3> outline_of(const Gizmo& gizmo, GizmoHandle handle, int segments);

/// The arrow or ring that the ray passes closest to, if it comes near one.
std::optional<GizmoHandle> handle_at(const Gizmo& gizmo, const Ray& ray);

/// The dragged point, in the gizmo's space: the point on an arrow's line closest to the ray, or where the ray
/// hits the plane of a ring or sheet. Unset if the ray is parallel or points away.
std::optional<vec3> point_on(const Gizmo& gizmo, GizmoHandle handle, const Ray& ray);

/// The anticlockwise angle about `axis` between two points in the gizmo's space, in radians.
float angle_between(vec3 from, vec3 to, int axis);

}  // namespace diorama
