// A body, or a character, as Bullet knows it.
#pragma once

#include <memory>

#include <btBulletDynamicsCommon.h>

#include "physics/detail/collision_shape.h"

namespace diorama {

class RigidBody;

/// One of Bullet's bodies, in its world for as long as this lives: the real thing, or its clone.
class Proxy {
public:
    Proxy(btDiscreteDynamicsWorld& world, RigidBody& owner_body,
          std::shared_ptr<const CollisionShape> its_shape, float mass, vec3 inertia,
          const std::optional<Gate>& through);
    ~Proxy();
    Proxy(const Proxy&) = delete;
    Proxy& operator=(const Proxy&) = delete;

    /// Null for the stand-in of fixed things.
    static const Proxy* of(const btCollisionObject* object) {
        return static_cast<const Proxy*>(object->getUserPointer());
    }
    Pose frame() const;
    /// False for a point of it that is really on the other side of a gate.
    bool is_present_at(vec3 point) const;

    RigidBody& owner;
    std::optional<Gate> gate;  ///< For a clone: the gate that it is the far end through.
    std::shared_ptr<const CollisionShape> shape;
    btRigidBody bullet;

private:
    btDiscreteDynamicsWorld& world_;
    std::unique_ptr<btTypedConstraint> tie_;
};

class RigidBody {
public:
    /// Immovable if the body has no mass, as a character's has not.
    RigidBody(btDiscreteDynamicsWorld& world, const Body& body);

    btRigidBody& bullet() const { return real_->bullet; }
    const CollisionShape& shape() const { return *real_->shape; }
    /// Takes on the size and the mass of a body that has been scaled.
    void reshape(const Body& body);
    bool collides_with(const RigidBody& other) const;
    /// Whether it gets within `margin` of an opening's front in a step from this frame.
    bool reaches(const Opening& opening, const SpaceMap& from, vec3 step, float margin) const;

    const Pose& frame() const { return frame_; }
    vec3 velocity() const;
    vec3 spin() const;
    void set_frame(const Pose& frame);
    void set_velocity(vec3 velocity, vec3 spin) const;
    /// Bullet's contacts last from step to step, and are stale after a jump.
    void forget_contacts() const;
    /// A carried body does not collide with characters, and does not bounce.
    void set_carried(bool carried);
    bool carried() const { return carried_; }

    /// Notes which of the gates it is in, or about to enter within this time. Their maps are as they were
    /// `lag` ago, since that is the moment that the body is at.
    void find_entered(std::span<const Gate> gates, const GatePass& pass, float seconds, float margin);
    /// Gives it a clone beyond each of those, in step with it, or takes them away.
    void update_clones(bool wanted);
    std::span<const Gate> entered() const { return entered_; }
    bool has_piece_in_opening() const;

    /// The solver's move and turn out of overlap, for the present substep.
    std::pair<vec3, vec3> depenetration{vec3(0), vec3(0)};
    /// The seconds of the last substep that an impact cut off. The next one makes up for them.
    float lag = 0;

private:
    btDiscreteDynamicsWorld& world_;
    Pose frame_;
    Obb box_;  ///< About its centre.
    bool carried_ = false;
    std::unique_ptr<Proxy> real_;
    std::vector<std::unique_ptr<Proxy>> clones_;
    std::vector<Gate> entered_;
};

}  // namespace diorama
