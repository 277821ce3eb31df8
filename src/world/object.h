#pragma once

#include "core/object_id.h"
#include "core/object_spec.h"

namespace diorama {

/// A node of the scene graph. It is changed only through its world.
struct Object : ObjectSpec {
    ObjectId id;
    ObjectId parent;
    std::vector<ObjectId> children;
    Pose previous_pose;  ///< One tick ago, on the same side of any gate as `pose`.
    int teleports = 0;
    /// The loose object that it moves with: itself or its highest loose ancestor. None if it is fixed.
    ObjectId body;
    bool carried = false;  ///< Does not collide with characters.

    Pose pose_at(float blend) const { return interpolate(previous_pose, pose, blend); }
    /// Around its own drawn mesh, in its own axes, children left out. None for a group.
    std::optional<Obb> box() const;
    /// Tight around its own drawn mesh, along the axes of the world. Empty for a group.
    Aabb own_bounds() const;
    bool moving() const { return velocity != vec3(0) || spin != vec3(0); }
};

}  // namespace diorama
