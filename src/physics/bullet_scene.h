// Adds portals, a character controller and camera queries to a game's existing Bullet world.
//
// Your game keeps its world, bodies and shapes, and adds, moves, pushes and removes them as before. The one
// change is to call `BulletScene::step` instead of `stepSimulation`, because a body and its portal clone must
// be solved together. docs/lifting.md describes the consequences.
//
// Conventions are those of techniques/geometry/pose.h: +Y is up, and lengths are metres.
//
//     BulletScene scene(world);
//     BulletCharacter hero(scene, {}, feet);
//     scene.open_portals(blue, orange);
//     // Sixty times a second:
//     hero.step({.move = stick}, seconds);
//     scene.step(seconds);
//     step_camera(settings, camera, hero.settings, hero.state, {.aspect = aspect}, seconds, scene.casts());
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
    SpaceMap map;  ///< The map of the gate that the body crossed.
};

class BulletScene {
public:
    /// `world` must outlive the scene. Its gravity is left unchanged.
    explicit BulletScene(btDiscreteDynamicsWorld& world);
    /// This overload also sets the world's gravity from `settings`.
    BulletScene(btDiscreteDynamicsWorld& world, const PhysicsSettings& settings);
    BulletScene(const BulletScene&) = delete;
    BulletScene& operator=(const BulletScene&) = delete;
    ~BulletScene();

    /// Replaces `stepSimulation`. Use a fixed time step. Updates the bodies and their motion states, and
    /// returns the portal crossings, which stay valid until the next step.
    std::span<const BulletCrossing> step(float seconds);

    /// Opens a linked pair of portals. Each may lie on a surface or stand free, and one on a kinematic body
    /// moves with it. If their aspect ratios differ, the wider one is narrowed.
    std::pair<PortalId, PortalId> open_portals(const Opening& first, const Opening& second);
    /// Finds where a shot places a portal of `size` (width and height): on the static surface that the ray
    /// hits, moved clear of edges and of the `other` portal. Returns nothing if the portal does not fit.
    std::optional<Opening> fit_portal(const Ray& shot, vec2 size, const std::optional<Opening>& other = {},
                                      const FitSettings& settings = {}) const;
    /// Closes the pair that `either` belongs to, if it is still open. Bodies partway through are moved clear.
    void close_portals(PortalId either);
    /// Two gates for each pair of portals, one in each direction.
    std::span<const Gate> gates() const;

    // Queries see the world as it was at the last step, or when a character or portal was last added.

    /// The queries to pass to `step_camera`. They go through portals.
    const Casts& casts() const;
    /// Chooses which objects block the camera. By default, everything that blocks a character does.
    void set_camera_filter(std::function<bool(const btCollisionObject&)> blocks_camera);
    /// A raycast against all solid objects, through portals.
    Trace raycast(const Ray& ray, float length) const;
    /// Use `space` and `colliders` for the other queries of space.h.
    const Space& space() const;
    const Colliders& colliders() const;

    /// The object's id in the camera and the casts. 0 if the object was added since the last step.
    ObjectKey key_of(const btCollisionObject& object) const;
    /// The inverse of `key_of`. Null for a portal's rim, and for an object removed before the last step.
    btCollisionObject* object_of(ObjectKey key) const;
    /// The factor by which portals of different sizes have resized a body. Draw the body at this scale. Its
    /// mass is updated, but its Bullet shape is not, because shapes may be shared.
    float scale_of(const btCollisionObject& object) const;
    /// Whether the last step stopped a kinematic body early to avoid crushing a character.
    bool was_held(const btCollisionObject& platform) const;

private:
    friend class BulletCharacter;
    struct Parts;
    Mirror& mirror() const;

    /// Shared with the characters, so that destruction order does not matter.
    std::shared_ptr<Parts> parts_;
};

/// The character controller of techniques/character/controller.h in a `BulletScene`. It pushes light bodies,
/// blocks heavy ones and rides on kinematic ones. It is not an object in the Bullet world. It collides with
/// objects whose collision mask includes `btBroadphaseProxy::CharacterFilter`, as the default mask does.
class BulletCharacter {
public:
    /// At a yaw of 0, the character faces -Z.
    BulletCharacter(BulletScene& scene, const ControllerSettings& its_settings, vec3 feet, float yaw = 0);
    BulletCharacter(const BulletCharacter&) = delete;
    BulletCharacter& operator=(const BulletCharacter&) = delete;
    ~BulletCharacter();

    /// Call once before each `BulletScene::step`, with the same `seconds`.
    ControllerEvents step(ControllerInput input, float seconds);
    ControllerEvents teleport(const Destination& destination);
    /// The box around the capsule, posed for drawing.
    Obb figure() const;
    vec3 feet() const { return state.character.feet; }
    /// Whether the capsule overlaps an object of the world, such as a trigger.
    bool overlaps(const btCollisionObject& object) const;

    ControllerSettings settings;
    ControllerState state;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace diorama
