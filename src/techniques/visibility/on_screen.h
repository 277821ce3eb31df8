// Is it on screen? The exact answers for oriented boxes.
//
// The six planes settle most boxes. One that straddles them goes on to the other separating axes
// (Greene, "Detecting intersection of a rectangular solid and a convex polyhedron", 1994). Boxes may be
// flat, larger than the frustum, or around the camera. Touching counts as inside; occlusion is not tested.
//
// Boxes are in the world. The camera's conventions are those of geometry/camera.h.
//
//     const Visibility seen = visibility_of(Frustum(camera), box);
//     if (seen.partial) draw(object);
#pragma once

#include <optional>
#include <span>

#include "techniques/visibility/frustum.h"

namespace diorama {

struct Visibility {
    bool center = false;   ///< Its centre is in the frustum.
    bool partial = false;  ///< Some point of it is.
    bool total = false;    ///< Every point of it is.

    /// A plane that it is wholly outside, if one plane does for all its boxes.
    std::optional<FrustumPlane> rejected_by;
    /// Where one box is not `partial`: a unit world direction along which it lies wholly past the frustum.
    std::optional<vec3> separating_axis;
};

Visibility visibility_of(const Frustum& frustum, const Obb& box);

inline bool is_partly_inside(const Frustum& frustum, const Obb& box) {
    return visibility_of(frustum, box).partial;
}

/// For the union of boxes, with a centre of the caller's choice. With no box every answer is false.
Visibility visibility_of(const Frustum& frustum, std::span<const Obb> boxes, vec3 center);

}  // namespace diorama
