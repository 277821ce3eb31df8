// Is it on screen? An exact frustum test for oriented boxes (OBBs).
//
// The six frustum planes decide most boxes. A box that straddles them is tested on the other separating axes
// (Greene, "Detecting intersection of a rectangular solid and a convex polyhedron", 1994). Boxes may be flat,
// be larger than the frustum, or contain the camera. Touching counts as inside. Occlusion is not tested.
//
// Boxes are in world space. The camera's conventions are those of geometry/camera.h.
//
//     const Visibility seen = visibility_of(Frustum(camera), box);
//     if (seen.partial) draw(object);
#pragma once

#include <optional>
#include <span>

#include "techniques/visibility/frustum.h"

namespace diorama {

struct Visibility {
    bool center = false;   ///< The object's centre is in the frustum.
    bool partial = false;  ///< At least one point of the object is in the frustum.
    bool total = false;    ///< The whole object is in the frustum.

    /// A frustum plane that all of the object's boxes are completely outside, if there is one.
    std::optional<FrustumPlane> rejected_by;
    /// For a single box outside the frustum: a unit separating axis in world space, pointing toward the box.
    std::optional<vec3> separating_axis;
};

Visibility visibility_of(const Frustum& frustum, const Obb& box);

inline bool is_partly_inside(const Frustum& frustum, const Obb& box) {
    return visibility_of(frustum, box).partial;
}

/// Tests an object of several boxes, with a `center` of your choice. With no boxes, every answer is false.
Visibility visibility_of(const Frustum& frustum, std::span<const Obb> boxes, vec3 center);

}  // namespace diorama
