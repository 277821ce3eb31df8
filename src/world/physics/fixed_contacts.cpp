#include "world/physics/fixed_contacts.h"

#include <algorithm>

#include "world/bullet_math.h"

namespace diorama {
namespace {

btCollisionShape* shapeless() {
    static btEmptyShape shape;
    return &shape;
}

/// From the centre of mass. It names a contact from step to step, since it does not roll away with a ball.
btVector3 arm_of(const Contact& contact, const btRigidBody& body) {
    return to_bullet(contact.point + contact.normal * contact.gap) - body.getCenterOfMassPosition();
}

/// For the solver to start from: the impulse of the nearest like contact of the last step, each used once.
void find_warm_starts(const btRigidBody& body, FixedContacts::Scratch& scratch) {
    scratch.impulses.clear();
    for (const Contact& contact : scratch.contacts) {
        btManifoldPoint* nearest = nullptr;
        float least = 0.02F * 0.02F;
        for (btManifoldPoint& old : scratch.earlier) {
            const float distance = old.m_localPointA.distance2(arm_of(contact, body));
            if (distance >= least || old.m_normalWorldOnB.dot(to_bullet(contact.normal)) < 0.95F) continue;
            least = distance;
            nearest = &old;
        }
        scratch.impulses.push_back(nearest ? std::exchange(nearest->m_appliedImpulse, 0.0F) : 0);
    }
    for (std::size_t i = 0; i + 4 <= scratch.contacts.size(); ++i)
        even_out(std::span(scratch.contacts).subspan(i).first<4>(),
                 std::span(scratch.impulses).subspan(i).first<4>());
}

}  // namespace

FixedContacts::FixedContacts(btDispatcher& dispatcher, const RigidBody& rigid)
    : dispatcher_(dispatcher),
      rigid_(rigid),
      still_(0, nullptr, shapeless()),
      platform_(0, nullptr, shapeless()) {
    platform_.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    still_.forceActivationState(ISLAND_SLEEPING);
}

FixedContacts::~FixedContacts() {
    for (btPersistentManifold* manifold : manifolds_) dispatcher_.releaseManifold(manifold);
}

void FixedContacts::find_contacts(const Body& body, const Space& space, float dt, Scratch& scratch) const {
    const Pose frame = rigid_.frame();
    const float radius = glm::length(body.local_box.half_size);
    const ContactTolerances tolerances{.last_step = rigid_.velocity() * dt,
                                       .last_turn = glm::length(rigid_.spin()) * dt * radius};
    const Filter filter{.fixed_only = true, .through_gates = body.passes_gates};
    const float reach = touching_gap + tolerances.margin();
    const auto sphere_in = [](const Obb& box) { return Capsule::sphere(box.pose.position, box.half_size.x); };
    if (body.members.size() == 1 && body.pieces.size() == 1 && body.pieces.front().round) {
        space.gather(sphere_in(frame * body.local_box), reach, filter, scratch.surroundings);
    } else {
        space.gather(frame * body.box_about_center(), reach, filter, scratch.surroundings);
    }

    const std::vector<Triangle>& triangles = scratch.surroundings.triangles;
    std::vector<Contact>& contacts = scratch.contacts;
    contacts.clear();
    for (const Body::Piece& piece : body.pieces) {
        const Obb box = frame * piece.box;
        const Aabb near = box.bounds().grown(reach);
        for (std::size_t i = 0; i < triangles.size(); ++i) {
            if (!near.overlaps(triangles[i].bounds())) continue;
            const std::size_t first = contacts.size();
            if (piece.round) {
                add_contacts(sphere_in(box), triangles[i], tolerances, contacts);
            } else {
                add_contacts(box, triangles[i], tolerances, contacts);
            }
            for (std::size_t added = first; added < contacts.size(); ++added) contacts[added].source = i;
        }
    }
    reduce_contacts(contacts);
}

btPersistentManifold& FixedContacts::manifold_with_room(const btRigidBody& other) {
    for (btPersistentManifold* manifold : manifolds_) {
        if (manifold->getNumContacts() == 0) manifold->setBodies(&rigid_.bullet(), &other);
        if (manifold->getBody1() == &other && manifold->getNumContacts() < MANIFOLD_CACHE_SIZE)
            return *manifold;
    }
    return *manifolds_.emplace_back(dispatcher_.getNewManifold(&rigid_.bullet(), &other));
}

void FixedContacts::update(const Body& body, const SceneGraph& graph, const Space& space, float dt,
                           Scratch& scratch) {
    scratch.earlier.clear();
    for (btPersistentManifold* manifold : manifolds_) {
        for (int i = 0; i < manifold->getNumContacts(); ++i)
            scratch.earlier.push_back(manifold->getContactPoint(i));
        manifold->clearManifold();
        manifold->setBodies(&rigid_.bullet(), &still_);
    }
    find_contacts(body, space, dt, scratch);

    depth_ = 0;
    const btRigidBody& bullet = rigid_.bullet();
    const Object& root = graph[body.root];
    find_warm_starts(bullet, scratch);
    for (std::size_t i = 0; i < scratch.contacts.size(); ++i) {
        const Contact& contact = scratch.contacts[i];
        const Object* other = graph.find(scratch.surroundings.objects[contact.source]);
        const bool rides = other && other->moving();
        if (rides) {
            const Pose& there = scratch.surroundings.frames[scratch.surroundings.frame_of[contact.source]];
            platform_.setCenterOfMassTransform(to_bullet(Pose{there.local_point(other->pose.position)}));
            platform_.setLinearVelocity(to_bullet(there.local_direction(other->velocity)));
            platform_.setAngularVelocity(to_bullet(there.local_direction(other->spin)));
        }
        const btVector3 normal = to_bullet(contact.normal);
        const btVector3 arm = arm_of(contact, bullet);
        // Bullet takes a gap's worth of speed off a bounce, so a contact that bounces counts as shut.
        const float approach = -bullet.getVelocityInLocalPoint(arm).dot(normal);
        const bool bounces = !root.carried && contact.gap <= touching_gap && approach > least_bounce_speed;
        btManifoldPoint point(arm, btVector3(0, 0, 0), normal,
                              bounces ? std::min(contact.gap, 0.0F) : contact.gap);
        point.m_positionWorldOnA = bullet.getCenterOfMassPosition() + arm;
        point.m_positionWorldOnB = to_bullet(contact.point);
        point.m_combinedFriction = std::sqrt(root.friction * (other ? other->friction : root.friction));
        point.m_combinedRestitution = bounces ? root.bounce : 0;
        point.m_appliedImpulse = scratch.impulses[i];
        manifold_with_room(rides ? platform_ : still_).addManifoldPoint(point, true);
        depth_ = std::max(depth_, -contact.gap);
    }
}

}  // namespace diorama
