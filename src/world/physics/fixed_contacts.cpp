#include "world/physics/fixed_contacts.h"

#include <algorithm>

#include "world/bullet_math.h"

namespace diorama {
namespace {

btCollisionShape* shapeless() {
    static btEmptyShape shape;
    return &shape;
}

}  // namespace

FixedContacts::FixedContacts(btDispatcher& dispatcher, const RigidBody& rigid)
    : rigid_(rigid),
      still_(0, nullptr, shapeless()),
      platform_(0, nullptr, shapeless()),
      manifolds_(dispatcher) {
    platform_.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    still_.forceActivationState(ISLAND_SLEEPING);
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
        const Aabb around = box.bounds().grown(reach);
        for (std::size_t i = 0; i < triangles.size(); ++i) {
            if (!around.overlaps(triangles[i].bounds())) continue;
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

void FixedContacts::update(const Body& body, const SceneGraph& graph, const Space& space, float dt,
                           Scratch& scratch) {
    find_contacts(body, space, dt, scratch);
    depth_ = 0;
    const Object& root = graph[body.root];
    const Surroundings& nearby = scratch.surroundings;
    manifolds_.replace(rigid_.bullet(), scratch, [&](const Contact& contact) {
        depth_ = std::max(depth_, -contact.gap);
        const Object* other = graph.find(nearby.objects[contact.source]);
        const bool rides = other && other->moving();
        if (rides) {
            const Pose& there = nearby.frames[nearby.frame_of[contact.source]];
            platform_.setCenterOfMassTransform(to_bullet(Pose{there.local_point(other->pose.position)}));
            platform_.setLinearVelocity(to_bullet(there.local_direction(other->velocity)));
            platform_.setAngularVelocity(to_bullet(there.local_direction(other->spin)));
        }
        return Manifolds::Other{rides ? platform_ : still_,
                                std::sqrt(root.friction * (other ? other->friction : root.friction)),
                                root.carried ? 0 : root.bounce};
    });
    // Bullet wakes whatever shares a manifold with a platform, even an empty one.
    for (btPersistentManifold* manifold : manifolds_.all()) {
        if (manifold->getNumContacts() == 0) manifold->setBodies(&rigid_.bullet(), &still_);
    }
}

}  // namespace diorama
