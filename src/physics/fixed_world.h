// What the physics asks of the world around its bodies.
//
//     struct Level : FixedWorld { /* find, triangles_in, friction, is_moving, velocity_at */ };
#pragma once

#include "techniques/geometry/colliders.h"

namespace diorama {

/// The solid things. Only those that are fixed are asked for.
class FixedWorld : public Colliders {
public:
    virtual float friction(ObjectId id) const = 0;
    /// The restitution of a contact with a piece that has its `own`.
    virtual float bounce(ObjectId /*id*/, float own) const { return own; }
    virtual bool is_moving(ObjectId id) const = 0;
    /// Of a moving platform, at a point.
    virtual vec3 velocity_at(ObjectId id, vec3 point) const = 0;
};

}  // namespace diorama
