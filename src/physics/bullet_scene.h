// Portals, a character and a camera's queries for a game that has its own Bullet world.
//
// The game keeps its world, bodies and shapes, and goes on adding, moving, pushing and removing them as it
// did. It hands over one thing: it calls `step` here instead of `stepSimulation`, because a body and its
// clone have to be solved as one. docs/lifting.md says what follows from that.
//
// Conventions are those of techniques/geometry/pose.h: +Y is up, and lengths are metres.
//
//     BulletScene scene(world);
//     BulletCharacter hero(scene, {}, feet);
//     scene.open_portals(blue, orange);
//     // Sixty times a second:
//     hero.step({.move = stick}, seconds);
//     scene.step(seconds);
//     step_camera(camera_settings, camera, hero.settings, hero.state, {.aspect = aspect}, seconds,
//     scene.casts());
#pragma once

#include <memory>

#include "physics/bullet_math.h"
#include "physics/settings.h"
#include "techniques/character/controller.h"
#include "techniques/geometry/casts.h"
#include "techniques/portal/fit.h"

class btCollisionObject;
class btDiscreteDynamicsWorld;
class btRigidBody;

namespace diorama {

class Mirror;

struct BulletCrossing {
    btRigidBody* body = nullptr;
    SpaceMap map;  ///< The gate's.
};

class BulletScene {
public:
    /// The world must outlive it, and keeps its gravity.
    explicit BulletScene(btDiscreteDynamicsWorld& world);
    /// Also gives the world the gravity of the settings.
    BulletScene(btDiscreteDynamicsWorld& world, const PhysicsSettings& settings);
    BulletScene(const BulletScene&) = delete;
    BulletScene& operator=(const BulletScene&) = delete;
    ~BulletScene();

    /// Takes the place of `stepSimulation`, and should always be given the same time. It writes to the bodies
    /// and their motion states. The result lasts until the next step.
    std::span<const BulletCrossing> step(float seconds);

    /// Opens a linked pair. Each lies on a surface, or stands free; on a kinematic body it rides along.
    /// If their shapes differ, the wider one is made narrower.
    std::pair<PortalId, PortalId> open_portals(const Opening& first, const Opening& second);
    /// Where a shot puts a portal of this width and height: on the fixed surface that it meets, slid clear of
    /// edges and of the `other` one. None if it does not fit there.
    std::optional<Opening> fit_portal(const Ray& shot, vec2 size, const std::optional<Opening>& other = {},
                                      const FitSettings& settings = {}) const;
    /// Closes the pair that this is one of, if it is still open. What is partway through is moved clear.
    void close_portals(PortalId either);
    /// Two for each pair, one each way.
    std::span<const Gate> gates() const;

    // Queries meet the world as it was at the last step, or when a character or a portal was last added.

    /// For the camera. They pass through portals.
    const Casts& casts() const;
    /// Unset, all that stops a character blocks the camera too.
    void set_camera_filter(std::function<bool(const btCollisionObject&)> blocks_camera);
    /// A ray against all that is solid, through portals.
    Trace raycast(const Ray& ray, float length) const;
    /// These two are for the other queries of space.h.
    const Space& space() const;
    const Colliders& colliders() const;

    /// How the camera and the casts name an object. 0 for one that was added since the last step.
    ObjectKey key_of(const btCollisionObject& object) const;
    /// Null for the rim of a portal, and for what had been removed by the last step.
    btCollisionObject* object_of(ObjectKey key) const;
    /// What portals of two sizes have made of a body. Draw it at this scale: its shape may be shared, so it
    /// is left as it was. Its mass is changed.
    float scale_of(const btCollisionObject& object) const;
    /// Whether a kinematic body was stopped short in the last step, since it would have crushed a character.
    bool was_held(const btCollisionObject& platform) const;

private:
    friend class BulletCharacter;
    struct Parts;
    Mirror& mirror() const;

    std::shared_ptr<Parts> parts_;  ///< With its characters, so that they can be destroyed in any order.
};

/// The controller of techniques/character/controller.h, in that scene. It pushes light bodies, stops heavy
/// ones and rides on kinematic ones. It is no object of the Bullet world, and meets those whose collision
/// mask has `btBroadphaseProxy::CharacterFilter`, as all have by default.
class BulletCharacter {
public:
    /// At a yaw of 0 it faces -Z.
    BulletCharacter(BulletScene& scene, const ControllerSettings& its_settings, vec3 feet, float yaw = 0);
    BulletCharacter(const BulletCharacter&) = delete;
    BulletCharacter& operator=(const BulletCharacter&) = delete;
    ~BulletCharacter();

    /// Once before each step of the scene, with the same time.
    ControllerEvents step(ControllerInput input, float seconds);
    ControllerEvents teleport(const Destination& destination);
    /// The box that its capsule fills, as it is to be drawn.
    Obb figure() const;
    vec3 feet() const { return state.character.feet; }
    /// Whether its capsule overlaps an object of the world, such as a trigger.
    bool overlaps(const btCollisionObject& object) const;

    ControllerSettings settings;
    ControllerState state;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace diorama
