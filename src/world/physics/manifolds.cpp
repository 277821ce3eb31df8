#include "world/physics/manifolds.h"

#include <algorithm>
#include <utility>

#include "world/bullet_math.h"

namespace diorama {
namespace {

btVector3 point_on_body(const Contact& contact) {
    return to_bullet(contact.point + contact.normal * contact.gap);
}

}  // namespace

Manifolds::~Manifolds() {
    for (btPersistentManifold* manifold : manifolds_) dispatcher_.releaseManifold(manifold);
}

/// Each contact takes the impulses of the nearest like one of the last step; on a ball, which rolls away from
/// its contacts, of the one with its normal.
void Manifolds::take_impulses(const btRigidBody& body, Scratch& scratch) {
    scratch.earlier.clear();
    for (btPersistentManifold* manifold : manifolds_) {
        for (int i = 0; i < manifold->getNumContacts(); ++i)
            scratch.earlier.push_back(manifold->getContactPoint(i));
        manifold->clearManifold();
    }
    scratch.loads.clear();
    scratch.friction.clear();
    const bool round = body.getCollisionShape()->getShapeType() == SPHERE_SHAPE_PROXYTYPE;
    for (const Contact& contact : scratch.contacts) {
        const btVector3 local = body.getWorldTransform().invXform(point_on_body(contact));
        btManifoldPoint* nearest = nullptr;
        float least = 0.02F * 0.02F;
        for (btManifoldPoint& old : scratch.earlier) {
            const float distance = round ? 0 : old.m_localPointA.distance2(local);
            if (distance >= least || old.m_normalWorldOnB.dot(to_bullet(contact.normal)) < 0.95F) continue;
            least = distance;
            nearest = &old;
        }
        const auto take = [&](btScalar btManifoldPoint::*impulse) {
            return nearest ? std::exchange(nearest->*impulse, 0.0F) : 0;
        };
        scratch.loads.push_back(take(&btManifoldPoint::m_appliedImpulse));
        scratch.friction.emplace_back(take(&btManifoldPoint::m_appliedImpulseLateral1),
                                      take(&btManifoldPoint::m_appliedImpulseLateral2));
    }
    for (std::size_t i = 0; i + 4 <= scratch.contacts.size(); ++i)
        even_out(std::span(scratch.contacts).subspan(i).first<4>(),
                 std::span(scratch.loads).subspan(i).first<4>());
}

void Manifolds::add(const btRigidBody& body, const Other& other, const Scratch& scratch, std::size_t index) {
    const Contact& contact = scratch.contacts[index];
    const btVector3 normal = to_bullet(contact.normal);
    const btVector3 on_body = point_on_body(contact);
    const btVector3 on_other = to_bullet(contact.point);
    const auto velocity_of = [&](const btRigidBody& moving) {
        return moving.getVelocityInLocalPoint(on_body - moving.getCenterOfMassPosition());
    };
    const float approach = (velocity_of(other.body) - velocity_of(body)).dot(normal);
    const bool bounces = other.bounce > 0 && is_touching(contact) && approach > least_bounce_speed;

    // A solver that chases the last microns of every gap sets a stack swaying.
    constexpr float slack = 0.0003F;
    const float gap = contact.gap - std::clamp(contact.gap, -slack, slack);
    // Bullet takes a gap's worth of speed off a bounce, so a contact that bounces counts as shut.
    btManifoldPoint point(body.getWorldTransform().invXform(on_body),
                          other.body.getWorldTransform().invXform(on_other), normal,
                          bounces ? std::min(gap, 0.0F) : gap);
    point.m_positionWorldOnA = on_body;
    point.m_positionWorldOnB = on_other;
    point.m_combinedFriction = other.friction;
    point.m_combinedRestitution = bounces ? other.bounce : 0;
    point.m_appliedImpulse = scratch.loads[index];
    point.m_appliedImpulseLateral1 = scratch.friction[index].x;
    point.m_appliedImpulseLateral2 = scratch.friction[index].y;
    with_room(body, other.body).addManifoldPoint(point, true);
}

btPersistentManifold& Manifolds::with_room(const btRigidBody& body, const btRigidBody& other) {
    for (btPersistentManifold* manifold : manifolds_) {
        if (manifold->getNumContacts() == 0) manifold->setBodies(&body, &other);
        if (manifold->getBody1() == &other && manifold->getNumContacts() < MANIFOLD_CACHE_SIZE)
            return *manifold;
    }
    manifolds_.push_back(dispatcher_.getNewManifold(&body, &other));
    return *manifolds_.back();
}

}  // namespace diorama
