#include "physics/detail/bullet/mirrored.h"

#include <algorithm>

#include "physics/bullet_math.h"

namespace diorama {
namespace {

/// A model's origin is often on its base. The centre of a body never crosses a triangle, so there it would
/// catch on the floor.
vec3 center_within(std::span<const Body::Piece> pieces) {
    if (pieces.empty()) return vec3(0);
    Aabb bounds;
    for (const Convex& piece : pieces) {
        if (!piece.hull) {
            bounds.add(piece.box.bounds());
            continue;
        }
        for (const vec3 corner : piece.hull->corners)
            bounds.add(piece.box.pose.point(corner * piece.box.half_size));
    }
    const vec3 inset = glm::min(bounds.size() / 4.0F, 0.02F);
    return glm::clamp(vec3(0), bounds.min + inset, bounds.max - inset);
}

/// An axis that Bullet does not let it turn about gets a million times the inertia.
vec3 inertia_of(const Makeup& makeup, const Pose& pose, float radius) {
    const float locked = 1e6F * radius * radius / makeup.inverse_mass;
    vec3 inertia(locked);
    const mat3 axes = glm::mat3_cast(pose.rotation);
    for (int axis = 0; axis < 3; ++axis) {
        const float factor = glm::length(axes[axis] * makeup.angular_factor);
        if (makeup.inverse_inertia[axis] > 0 && factor > 0.5F)
            inertia[axis] = 1 / makeup.inverse_inertia[axis];
    }
    return inertia;
}

}  // namespace

ShapeMark ShapeMark::of(const btCollisionShape& shape) {
    btVector3 low;
    btVector3 high;
    shape.getAabb(btTransform::getIdentity(), low, high);
    return {&shape,
            shape.getShapeType(),
            shape.isCompound() ? static_cast<const btCompoundShape&>(shape).getUpdateRevision() : 0,
            from_bullet(shape.getLocalScaling()),
            from_bullet(low),
            from_bullet(high)};
}

Makeup Makeup::of(const btCollisionObject& object) {
    const bool simulated = object.getActivationState() != DISABLE_SIMULATION;
    Makeup makeup{.kind = object.isKinematicObject() ? Kind::kinematic : Kind::fixed,
                  .solid = object.hasContactResponse(),
                  .shape = ShapeMark::of(*object.getCollisionShape()),
                  .proxy = object.getBroadphaseHandle()->getUid(),
                  .friction = object.getFriction(),
                  .restitution = object.getRestitution()};
    const btRigidBody* body = btRigidBody::upcast(&object);
    if (!body || object.isStaticOrKinematicObject() || body->getInvMass() <= 0 || !simulated) return makeup;
    makeup.kind = Kind::loose;
    makeup.inverse_mass = body->getInvMass();
    makeup.inverse_inertia = from_bullet(body->getInvInertiaDiagLocal());
    makeup.angular_factor = from_bullet(body->getAngularFactor());
    return makeup;
}

void Mirrored::make_loose_body() {
    const GatePass pass{body.pass.scale};
    std::vector<Body::Piece> pieces;
    float radius = 0.01F;
    for (const Convex& piece : parts->pieces) {
        // Bullet multiplies two bodies' values, where the solver here takes the root of that.
        pieces.push_back({piece.in(scaled(piece.box, pass.scale)), makeup.friction * makeup.friction,
                          makeup.restitution * makeup.restitution});
        radius = std::max(radius, pieces.back().outer_radius());
    }
    center = center_within(pieces);
    for (Body::Piece& piece : pieces) piece.box.pose.position -= center;
    const Pose at = from_bullet(known);
    body = make_body(std::move(pieces), 1 / makeup.inverse_mass, inertia_of(makeup, at, radius));
    if (!makeup.solid) body.pieces.clear();
    body.frame = at * Pose{center};
    body.pass = pass;
    // Half of a chain on each side of a portal would be pulled together across the level.
    body.passes_gates = !makeup.jointed;
}

Aabb Mirrored::bounds_at(const Pose& at) const {
    btVector3 low;
    btVector3 high;
    makeup.shape.address->getAabb(to_bullet(at), low, high);
    return {from_bullet(low), from_bullet(high)};
}

}  // namespace diorama
