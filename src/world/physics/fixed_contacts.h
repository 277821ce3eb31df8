// The contacts of one body with all that is fixed, as manifolds for Bullet's solver.
//
// They are made here rather than by Bullet because each body meets its own version of the room, cut open
// at the gates that it is in, and because Bullet keeps only four points for a whole mesh, which is what
// lets stacks leak out of rooms with thin walls.
#pragma once

#include "techniques/contacts/triangle_contacts.h"
#include "world/physics/rigid_body.h"
#include "world/space.h"

namespace diorama {

/// In metres a second. Slower impacts do not bounce, so that things come to rest.
inline constexpr float least_bounce_speed = 0.5F;

class FixedContacts {
public:
    /// What all bodies can share.
    struct Scratch {
        Surroundings surroundings;
        std::vector<Contact> contacts;
        std::vector<btManifoldPoint> earlier;
        std::vector<float> impulses;
    };

    FixedContacts(btDispatcher& dispatcher, const RigidBody& rigid);
    ~FixedContacts();
    FixedContacts(const FixedContacts&) = delete;
    FixedContacts& operator=(const FixedContacts&) = delete;

    void update(const Body& body, const SceneGraph& graph, const Space& space, float dt, Scratch& scratch);
    /// The deepest overlap that the last update found.
    float depth() const { return depth_; }

private:
    void find_contacts(const Body& body, const Space& space, float dt, Scratch& scratch) const;
    btPersistentManifold& manifold_with_room(const btRigidBody& other);

    btDispatcher& dispatcher_;
    const RigidBody& rigid_;
    btRigidBody still_;     ///< Stands for whatever does not move,
    btRigidBody platform_;  ///< and this for a moving platform.
    std::vector<btPersistentManifold*> manifolds_;
    float depth_ = 0;
};

}  // namespace diorama
