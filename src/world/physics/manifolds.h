// Hands contacts that were found afresh to Bullet's solver, with the last step's impulses to start from.
#pragma once

#include <btBulletDynamicsCommon.h>

#include "techniques/contacts/contact.h"
#include "techniques/geometry/short_list.h"

namespace diorama {

/// In metres a second. Slower impacts do not bounce, so that things come to rest.
inline constexpr float least_bounce_speed = 0.5F;

/// As many of Bullet's manifolds, which hold four points each, as the contacts of one body need.
class Manifolds {
public:
    /// What all can share.
    struct Scratch {
        std::vector<Contact> contacts;
        std::vector<btManifoldPoint> earlier;
        std::vector<float> loads;
        std::vector<vec2> friction;
    };
    struct Other {
        const btRigidBody& body;
        float friction = 0;
        float bounce = 0;
    };

    explicit Manifolds(btDispatcher& dispatcher) : dispatcher_(dispatcher) {}
    ~Manifolds();
    Manifolds(const Manifolds&) = delete;
    Manifolds& operator=(const Manifolds&) = delete;

    /// Replaces the points with `scratch.contacts`, which push `body`. `other_of` gives an `Other` for each.
    template <typename OtherOf>
    void replace(const btRigidBody& body, Scratch& scratch, OtherOf&& other_of) {
        take_impulses(body, scratch);
        for (std::size_t i = 0; i < scratch.contacts.size(); ++i)
            add(body, other_of(scratch.contacts[i]), scratch, i);
    }
    std::span<btPersistentManifold* const> all() const { return manifolds_; }

private:
    void take_impulses(const btRigidBody& body, Scratch& scratch);
    void add(const btRigidBody& body, const Other& other, const Scratch& scratch, std::size_t index);
    btPersistentManifold& with_room(const btRigidBody& body, const btRigidBody& other);

    btDispatcher& dispatcher_;
    ShortList<btPersistentManifold*, 2> manifolds_;
};

}  // namespace diorama
