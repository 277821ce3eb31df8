// A Bullet world as a game would make it.
#pragma once

#include <functional>
#include <memory>

#include <btBulletDynamicsCommon.h>

#include "physics/bullet_scene.h"
#include "support/geometry.h"

namespace diorama::test {

inline constexpr float tick = 1.0F / 60;

class GameWorld {
public:
    GameWorld() { world.setGravity({0, -9.81F, 0}); }
    GameWorld(const GameWorld&) = delete;
    GameWorld& operator=(const GameWorld&) = delete;
    ~GameWorld() {
        while (world.getNumConstraints() > 0) world.removeConstraint(world.getConstraint(0));
        while (world.getNumCollisionObjects() > 0)
            world.removeCollisionObject(world.getCollisionObjectArray()[0]);
    }

    /// It lasts as long as the world.
    template <typename T, typename... Args>
    T* make(Args&&... args) {
        const auto made = std::make_shared<T>(std::forward<Args>(args)...);
        kept_.push_back(made);
        return made.get();
    }
    btRigidBody& add(btCollisionShape* shape, const Pose& pose, float mass = 0) {
        btVector3 inertia(0, 0, 0);
        if (mass > 0) shape->calculateLocalInertia(mass, inertia);
        auto* body = make<btRigidBody>(mass, make<btDefaultMotionState>(to_bullet(pose)), shape, inertia);
        world.addRigidBody(body);
        return *body;
    }
    btRigidBody& box(vec3 at, vec3 size, float mass = 0) {
        return add(make<btBoxShape>(to_bullet(size / 2.0F)), {at}, mass);
    }
    btRigidBody& floor() { return box({0, -0.5F, 0}, {100, 1, 100}); }
    btRigidBody& platform(vec3 at, vec3 size) {
        btRigidBody& body = box(at, size);
        body.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
        return body;
    }
    btConvexHullShape* hull(std::span<const vec3> points) {
        return make<btConvexHullShape>(&points.front().x, static_cast<int>(points.size()),
                                       static_cast<int>(sizeof(vec3)));
    }

private:
    std::vector<std::shared_ptr<void>> kept_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;

public:
    btDiscreteDynamicsWorld world{&dispatcher_, &broadphase_, &solver_, &configuration_};
};

inline vec3 position_of(const btRigidBody& body) {
    return from_bullet(body.getWorldTransform().getOrigin());
}

inline void run(BulletScene& scene, int ticks) {
    for (int i = 0; i < ticks; ++i) scene.step(tick);
}

/// As a game moves a kinematic body.
inline void shift(btRigidBody& platform, vec3 by) {
    btTransform next = platform.getWorldTransform();
    next.getOrigin() += to_bullet(by);
    platform.getMotionState()->setWorldTransform(next);
}

/// A wall across z = 0, with a hole or a portal in it. The portal leads to another wall, far off and turned.
struct Passageway : GameWorld {
    explicit Passageway(bool by_portal, float scale = 1) {
        floor();
        if (!by_portal) {
            for (const float side : {-1.0F, 1.0F}) box({side * 3, 2, -0.001F}, {4, 4, 0.002F});
            box({0, 3.2F, -0.001F}, {2, 1.6F, 0.002F});
            return;
        }
        box({0, 2, -0.1F}, {10, 4, 0.2F});
        box({20.1F, 3, 0}, {0.2F, 6, 10});
        const Opening exit{{{20, 1.2F * scale, 0}, yaw_pitch_roll(-glm::half_pi<float>())},
                           vec2(1, 1.2F) * scale};
        entry = scene.open_portals({{{0, 1.2F, 0}}, {1, 1.2F}}, exit).first;
        beyond = scene.gates().front().map;
    }
    /// Where it would be if the passage were a doorway.
    vec3 unfolded(vec3 point) const { return point.x > 10 ? beyond.local_point(point) : point; }

    BulletScene scene{world};
    PortalId entry{};
    SpaceMap beyond;
};

}  // namespace diorama::test
