// Keeps contacts that were found afresh in Bullet's manifolds, with the last step's impulses to start from.
#pragma once

#include <btBulletDynamicsCommon.h>

#include "physics/detail/contacts/contact.h"
#include "techniques/geometry/detail/small_vector.h"

namespace diorama {

// Our solver has no fixed directions of friction, so a point's two hold whole vectors instead.
inline constexpr auto friction_impulse = &btManifoldPoint::m_lateralFrictionDir1;
inline constexpr auto surface_velocity = &btManifoldPoint::m_lateralFrictionDir2;

/// As many of Bullet's manifolds, which hold four points each, as the contacts of one pair need.
class Manifolds {
public:
    /// Scratch buffers, shared by all pairs.
    struct Scratch {
        struct Earlier {
            vec3 local_point;
            vec3 normal;
            float load;
            vec3 drag;
        };

        std::vector<Contact> contacts;
        std::vector<Earlier> earlier;
        std::vector<float> loads;
        std::vector<vec3> drags;
    };
    struct Surface {
        float friction = 0;
        float bounce = 0;
        vec3 velocity{0};  ///< Of a moving platform.
    };

    explicit Manifolds(btDispatcher& dispatcher) : dispatcher_(dispatcher) {}
    ~Manifolds();
    Manifolds(const Manifolds&) = delete;
    Manifolds& operator=(const Manifolds&) = delete;

    /// Replaces the points with `scratch.contacts`, which push `body`. `surface_at` gives each one's
    /// `Surface`.
    template <typename SurfaceAt>
    void replace(const btRigidBody& body, const btRigidBody& other, Scratch& scratch,
                 SurfaceAt&& surface_at) {
        take_impulses(body, scratch);
        for (std::size_t i = 0; i < scratch.contacts.size(); ++i)
            add(body, other, surface_at(scratch.contacts[i]), scratch, i);
    }
    void clear() {
        for (btPersistentManifold* manifold : manifolds_) manifold->setNumContacts(0);
    }
    std::span<btPersistentManifold* const> all() const { return manifolds_; }

private:
    void take_impulses(const btRigidBody& body, Scratch& scratch);
    void add(const btRigidBody& body, const btRigidBody& other, const Surface& surface,
             const Scratch& scratch, std::size_t index);

    btDispatcher& dispatcher_;
    SmallVector<btPersistentManifold*, 2> manifolds_;
};

}  // namespace diorama
