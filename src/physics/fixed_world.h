// The interface through which `Dynamics` reads the static and kinematic geometry around its bodies.
//
//     struct Level : FixedWorld { /* find, triangles_in, friction, is_moving, velocity_at */ };
#pragma once

#include "techniques/geometry/colliders.h"

namespace diorama {

/// `Dynamics` queries only the fixed colliders: static geometry and moving platforms.
class FixedWorld : public Colliders {
public:
    virtual float friction(ObjectId id) const = 0;
    /// The combined restitution of a contact between this object and a piece whose restitution is `own`.
    virtual float bounce(ObjectId /*id*/, float own) const { return own; }
    virtual bool is_moving(ObjectId id) const = 0;
    /// The velocity of a moving platform at a world-space point.
    virtual vec3 velocity_at(ObjectId id, vec3 point) const = 0;
};

}  // namespace diorama
