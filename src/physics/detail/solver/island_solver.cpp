#include "physics/detail/solver/island_solver.h"

#include <algorithm>

#include "physics/bullet_math.h"
#include "physics/detail/contacts/manifolds.h"
#include "physics/detail/rigid_body.h"

namespace diorama {
namespace {

/// A clone only finds contacts. They act on the body that it is a clone of.
SolverContact::Side side_of(const btCollisionObject* object) {
    const Proxy* proxy = Proxy::of(object);
    if (!proxy || object->isStaticObject()) return {};
    return {proxy->owner.bullet().getCompanionId(), -from_bullet(object->getWorldTransform().getOrigin()),
            proxy->gate ? glm::conjugate(proxy->gate->map.rotation) : no_rotation};
}

/// Null unless it is the clone of a body.
const SpaceMap* map_of(const btCollisionObject* object) {
    const Proxy* proxy = Proxy::of(object);
    return proxy && proxy->gate && !object->isStaticObject() ? &proxy->gate->map : nullptr;
}

/// What a moving gate adds to the velocity of a clone.
vec3 drift_of(const SpaceMap* map, vec3 point) {
    return map ? map->drift + glm::cross(map->spin, point) : vec3(0);
}

}  // namespace

void IslandSolver::add_contacts(btPersistentManifold& manifold) {
    if (manifold.getNumContacts() == 0) return;
    const SolverContact::Side first = side_of(manifold.getBody0());
    const SolverContact::Side second = side_of(manifold.getBody1());
    if (first.body < 0 && second.body < 0) return;
    const float sign = first.body < 0 ? -1 : 1;
    const bool with_character = first.body < 0 || (second.body < 0 && Proxy::of(manifold.getBody1()));
    const SpaceMap* first_map = map_of(sign > 0 ? manifold.getBody0() : manifold.getBody1());
    const SpaceMap* second_map = map_of(sign > 0 ? manifold.getBody1() : manifold.getBody0());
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
        if (first_map || second_map)
            contact.surface_velocity += drift_of(second_map, at) - drift_of(first_map, at);
        contacts_.push_back(contact);
        sources_.push_back(
            {&point, sign, first_map ? first_map->scale : 1, second_map ? second_map->scale : 1});
    }
}

void IslandSolver::solve_at_common_scale(float seconds, int passes) {
    scales_.reset(bodies_.size());
    for (std::size_t i = 0; i < contacts_.size(); ++i) {
        if (contacts_[i].second.body < 0) continue;
        scales_.join(contacts_[i].first.body, contacts_[i].second.body,
                     sources_[i].first_scale / sources_[i].second_scale);
    }
    const auto rescale = [&](bool back) {
        const auto way = [back](float factor) { return back ? 1 / factor : factor; };
        for (std::size_t i = 0; i < bodies_.size(); ++i)
            bodies_[i] = scaled(bodies_[i], way(scales_.factor(static_cast<int>(i))));
        for (std::size_t i = 0; i < contacts_.size(); ++i)
            contacts_[i] =
                scaled(contacts_[i], way(scales_.factor(contacts_[i].first.body) / sources_[i].first_scale));
    };
    rescale(false);
    solver_.solve(bodies_, contacts_, seconds, passes);
    rescale(true);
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
    sources_.clear();
    for (btPersistentManifold* manifold : std::span(manifolds, manifold_count)) add_contacts(*manifold);

    const auto is_scaled = [](const Source& source) {
        return source.first_scale != 1 || source.second_scale != 1;
    };
    if (std::ranges::any_of(sources_, is_scaled)) {
        solve_at_common_scale(info.m_timeStep, info.m_numIterations);
    } else {
        solver_.solve(bodies_, contacts_, info.m_timeStep, info.m_numIterations);
    }

    for (std::size_t i = 0; i < contacts_.size(); ++i) {
        btManifoldPoint* point = sources_[i].point;
        point->m_appliedImpulse = contacts_[i].load;
        point->*friction_impulse = to_bullet(contacts_[i].drag * sources_[i].sign);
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
