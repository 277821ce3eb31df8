// A body, or a character, as Bullet knows it.
#pragma once

#include <btBulletDynamicsCommon.h>

#include "world/body.h"

namespace diorama {

class RigidBody;

/// One of Bullet's bodies, in its world for as long as this lives: the real thing, or its clone.
class Proxy {
public:
    Proxy(btDiscreteDynamicsWorld& world, RigidBody& owner_body,
          const btRigidBody::btRigidBodyConstructionInfo& info, std::optional<Gate> through);
    ~Proxy();
    Proxy(const Proxy&) = delete;
    Proxy& operator=(const Proxy&) = delete;

    /// Null for the stand-ins of fixed things.
    static const Proxy* of(const btCollisionObject* object) {
        return static_cast<const Proxy*>(object->getUserPointer());
    }
    /// False for a point of it that is really on the other side of a gate.
    bool is_present_at(vec3 point) const;

    RigidBody& owner;
    const std::optional<Gate> gate;  ///< For a clone: the gate that it is the far end through.
    btRigidBody bullet;

private:
    btDiscreteDynamicsWorld& world_;
    std::unique_ptr<btTypedConstraint> tie_;
};

class RigidBody {
public:
    RigidBody(btDiscreteDynamicsWorld& world, const Body& body, const Object& root);
    /// A character is immovable.
    RigidBody(btDiscreteDynamicsWorld& world, const Object& character);

    btRigidBody& bullet() const { return real_->bullet; }
    Pose frame() const;
    vec3 velocity() const;
    vec3 spin() const;
    void set_frame(const Pose& frame) const;
    void set_velocity(vec3 velocity, vec3 spin) const;
    /// Bullet's contacts last from step to step, and are stale after a jump.
    void forget_contacts() const;
    void set_carried(bool carried) const;

    /// Notes which gates it is in or about to enter.
    void set_entered(std::span<const Gate* const> gates);
    /// Gives it a clone beyond each of those, in step with it, or takes them away.
    void update_clones(bool wanted);
    std::span<const Gate> entered() const { return entered_; }

private:
    btDiscreteDynamicsWorld& world_;
    std::vector<std::unique_ptr<btCollisionShape>> shapes_;  ///< The last is the whole.
    std::unique_ptr<Proxy> real_;
    std::vector<std::unique_ptr<Proxy>> clones_;
    std::vector<Gate> entered_;
};

}  // namespace diorama
