#include "physics/solver/island_solver.h"

#include "physics/bullet_math.h"
#include "physics/contacts/manifolds.h"
#include "physics/rigid_body.h"

namespace diorama {
namespace {

/// A clone only finds contacts. They act on the body that it is a clone of.
SolverContact::Side side_of(const btCollisionObject* object) {
    const Proxy* proxy = Proxy::of(object);
    if (!proxy || object->isStaticObject()) return {};
    return {proxy->owner.bullet().getCompanionId(), -from_bullet(object->getWorldTransform().getOrigin()),
            proxy->gate ? glm::conjugate(proxy->gate->map.rotation) : no_rotation};
}

}  // namespace

void IslandSolver::add_contacts(btPersistentManifold& manifold) {
    if (manifold.getNumContacts() == 0) return;
    const SolverContact::Side first = side_of(manifold.getBody0());
    const SolverContact::Side second = side_of(manifold.getBody1());
    if (first.body < 0 && second.body < 0) return;
    const float sign = first.body < 0 ? -1 : 1;
    const bool with_character = first.body < 0 || (second.body < 0 && Proxy::of(manifold.getBody1()));
    for (int i = 0; i < manifold.getNumContacts(); ++i) {
        btManifoldPoint& point = manifold.getContactPoint(i);
        SolverContact contact{first,
                              second,
                              from_bullet(point.m_normalWorldOnB) * sign,
                              point.m_distance1,
                              point.m_combinedFriction,
                              point.m_combinedRestitution,
                              from_bullet(point.*surface_velocity),
                              point.m_appliedImpulse,
                              from_bullet(point.*friction_impulse) * sign};
        // Two bodies push at one point, which keeps their angular momentum.
        const vec3 at = glm::mix(from_bullet(point.m_positionWorldOnA), from_bullet(point.m_positionWorldOnB),
                                 second.body < 0 ? 0 : (first.body < 0 ? 1 : 0.5F));
        contact.first.arm += at;
        contact.second.arm += at;
        contact.yields = with_character;
        if (sign < 0) std::swap(contact.first, contact.second);
        contacts_.push_back(contact);
        points_.emplace_back(&point, sign);
    }
}

btScalar IslandSolver::solveGroup(btCollisionObject** bodies, int body_count,
                                  btPersistentManifold** manifolds, int manifold_count,
                                  btTypedConstraint** /*constraints*/, int /*constraint_count*/,
                                  const btContactSolverInfo& info, btIDebugDraw* /*debug*/,
                                  btDispatcher* /*dispatcher*/) {
    proxies_.clear();
    bodies_.clear();
    for (btCollisionObject* object : std::span(bodies, body_count)) {
        auto* proxy = static_cast<Proxy*>(object->getUserPointer());
        if (proxy->gate) continue;
        const RigidBody& rigid = proxy->owner;
        const btMatrix3x3& inverse_inertia = proxy->bullet.getInvInertiaTensorWorld();
        object->setCompanionId(static_cast<int>(bodies_.size()));
        proxies_.push_back(proxy);
        bodies_.push_back({rigid.velocity(), rigid.spin(),
                           from_bullet(proxy->bullet.getGravity()) * info.m_timeStep,
                           proxy->bullet.getInvMass(), from_bullet(inverse_inertia), rigid.lag});
    }
    contacts_.clear();
    points_.clear();
    for (btPersistentManifold* manifold : std::span(manifolds, manifold_count)) add_contacts(*manifold);

    solver_.solve(bodies_, contacts_, info.m_timeStep, info.m_numIterations);

    for (std::size_t i = 0; i < contacts_.size(); ++i) {
        const auto [point, sign] = points_[i];
        point->m_appliedImpulse = contacts_[i].load;
        point->*friction_impulse = to_bullet(contacts_[i].drag * sign);
    }
    for (std::size_t i = 0; i < bodies_.size(); ++i) {
        RigidBody& rigid = proxies_[i]->owner;
        rigid.set_velocity(bodies_[i].velocity, bodies_[i].spin);
        rigid.depenetration = {bodies_[i].shift, bodies_[i].turn};
        rigid.bullet().setCompanionId(SolverContact::immovable);
    }
    return 0;
}

}  // namespace diorama
