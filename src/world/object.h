#pragma once

#include "core/object_spec.h"
#include "techniques/geometry/object_id.h"
#include "techniques/portal/gate.h"

namespace diorama {

/// Linear and angular velocity at an object's origin, in metres and radians per second.
struct ObjectMotion {
    vec3 velocity{0};
    vec3 spin{0};
};

/// A node of the scene graph. It is changed only through its world.
struct Object : ObjectSpec {
    ObjectId id;
    ObjectId parent;
    std::vector<ObjectId> children;
    Pose previous_pose;  ///< The pose one tick ago, mapped to the same side of any portal as `pose`.
    int teleports = 0;
    /// The root of its rigid body: itself or its highest loose ancestor. Empty if the object is fixed.
    ObjectId body;
    bool carried = false;  ///< Held by the character, so it does not collide with characters.
    /// The fraction of this tick's move that a platform makes. Below 1 while the character blocks it.
    float pace = 1;
    bool on_path = false;  ///< The object or one of its ancestors has a path.
    Pose path_start;       ///< The pose that the path's stops are relative to.
    PortalId behind{};     ///< For a character. See `GatePass::behind`.

    Pose pose_at(float blend) const { return interpolate(previous_pose, pose, blend); }
    /// The OBB of the object's own mesh, excluding children. Unset for a group, a portal, or a part that has
    /// been carved away.
    std::optional<Obb> box() const;
    /// The tight world-space AABB of the object's own mesh. Empty for a group.
    Aabb own_bounds() const;
    bool moving() const { return velocity != vec3(0) || spin != vec3(0) || on_path; }
    /// The actual motion in this tick. A blocked platform keeps its `velocity` and `spin`, but does not move.
    ObjectMotion motion() const { return {velocity * pace, spin * pace}; }
    bool operator==(const Object&) const = default;
};

}  // namespace diorama
