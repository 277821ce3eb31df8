#include "physics/detail/contacts/manifolds.h"

#include <algorithm>
#include <utility>

#include "physics/bullet_math.h"

namespace diorama {

Manifolds::~Manifolds() {
    for (btPersistentManifold* manifold : manifolds_) dispatcher_.releaseManifold(manifold);
}

/// Warm starting: each contact takes the impulses of the last step's nearest contact with a similar normal.
/// On a ball, which rolls away from its contacts, only the normal counts.
void Manifolds::take_impulses(const btRigidBody& body, Scratch& scratch) {
    scratch.earlier.clear();
    for (btPersistentManifold* manifold : manifolds_) {
        for (int i = 0; i < manifold->getNumContacts(); ++i) {
            const btManifoldPoint& old = manifold->getContactPoint(i);
            if (old.m_appliedImpulse == 0) continue;
            scratch.earlier.push_back({from_bullet(old.m_localPointA), from_bullet(old.m_normalWorldOnB),
                                       old.m_appliedImpulse, from_bullet(old.*friction_impulse)});
        }
    }
    clear();
    scratch.loads.assign(scratch.contacts.size(), 0);
    scratch.drags.assign(scratch.contacts.size(), vec3(0));
    if (scratch.earlier.empty()) return;

    const bool round = body.getCollisionShape()->getShapeType() == SPHERE_SHAPE_PROXYTYPE;
    for (std::size_t i = 0; i < scratch.contacts.size(); ++i) {
        const Contact& contact = scratch.contacts[i];
        const vec3 local = from_bullet(body.getWorldTransform().invXform(to_bullet(reversed(contact).point)));
        Scratch::Earlier* nearest = nullptr;
        float least = 0.02F * 0.02F;
        for (Scratch::Earlier& old : scratch.earlier) {
            const float distance = round ? 0 : glm::dot(old.local_point - local, old.local_point - local);
            if (distance >= least || glm::dot(old.normal, contact.normal) < 0.95F) continue;
            least = distance;
            nearest = &old;
        }
        if (!nearest) continue;
        scratch.loads[i] = std::exchange(nearest->load, 0.0F);
        scratch.drags[i] = std::exchange(nearest->drag, vec3(0));
    }
    // At rest any share of the load will do, and friction has settled on the present one.
    constexpr float least_slide = 0.02F;
    if (body.getLinearVelocity().length2() < least_slide * least_slide) return;
    for (std::size_t i = 0; i + 4 <= scratch.contacts.size(); ++i)
        even_out(std::span(scratch.contacts).subspan(i).first<4>(),
                 std::span(scratch.loads).subspan(i).first<4>());
}

void Manifolds::add(const btRigidBody& body, const btRigidBody& other, const Surface& surface,
                    const Scratch& scratch, std::size_t index) {
    const std::size_t holder = index / MANIFOLD_CACHE_SIZE;
    if (holder == manifolds_.size()) manifolds_.push_back(dispatcher_.getNewManifold(&body, &other));
    btPersistentManifold& manifold = *manifolds_[holder];
    manifold.setBodies(&body, &other);
    manifold.setNumContacts(manifold.getNumContacts() + 1);

    const Contact& contact = scratch.contacts[index];
    btManifoldPoint& point = manifold.getContactPoint(manifold.getNumContacts() - 1);
    point.m_positionWorldOnA = to_bullet(reversed(contact).point);
    point.m_positionWorldOnB = to_bullet(contact.point);
    point.m_localPointA = body.getWorldTransform().invXform(point.m_positionWorldOnA);
    point.m_normalWorldOnB = to_bullet(contact.normal);
    point.m_distance1 = contact.gap;
    point.m_combinedFriction = surface.friction;
    point.m_combinedRestitution = surface.bounce;
    point.m_appliedImpulse = scratch.loads[index];
    point.*friction_impulse = to_bullet(scratch.drags[index]);
    point.*surface_velocity = to_bullet(surface.velocity);
}

}  // namespace diorama
