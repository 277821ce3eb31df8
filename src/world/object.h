#pragma once

#include "core/object_spec.h"
#include "techniques/geometry/object_id.h"
#include "techniques/portal/gate.h"

namespace diorama {

/// Of an object's origin, in metres and radians a second.
struct ObjectMotion {
    vec3 velocity{0};
    vec3 spin{0};
};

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
    /// The fraction of this tick's move that a platform makes. Under 1 while it waits for the character.
    float pace = 1;
    bool on_path = false;  ///< It has a path, or is under something that has.
    Pose path_start;       ///< The frame of its path's stops.
    PortalId behind{};     ///< For a character, as in `GatePass`.

    Pose pose_at(float blend) const { return interpolate(previous_pose, pose, blend); }
    /// Around its own drawn mesh, in its own axes, children left out. None for a group, a portal, or a part
    /// that has been carved away.
    std::optional<Obb> box() const;
    /// Tight around its own drawn mesh, along the axes of the world. Empty for a group.
    Aabb own_bounds() const;
    bool moving() const { return velocity != vec3(0) || spin != vec3(0) || on_path; }
    /// How it really moves in this tick. A platform that waits keeps its `velocity` and `spin`, but is still.
    ObjectMotion motion() const { return {velocity * pace, spin * pace}; }
    bool operator==(const Object&) const = default;
};

}  // namespace diorama
