// Rigid body dynamics with portals. A body that is partway through a portal collides with a wall that has the
// opening cut out. It also has a clone at the exit, and the two push and are pushed as one body.
//
// Use this interface if your game keeps its own scene, as the sandbox does. If your scene is a Bullet world,
// use bullet_scene.h.
//
//     Dynamics dynamics(space, level, settings);
//     dynamics.add(id, body);
//     dynamics.step(seconds, crossings);
//     draw(body.frame);
#pragma once

#include <memory>

#include "physics/body.h"
#include "physics/fixed_world.h"
#include "physics/settings.h"

namespace diorama {

class BodyStepper;
/// All simulation state except the `Body` objects, the `Space` and the `FixedWorld`.
struct DynamicsSnapshot;

/// The snapshot's memory use.
std::size_t bytes_of(const DynamicsSnapshot& snapshot);

struct BodyCrossing {
    ObjectId body;
    SpaceMap map;  ///< The map of the gate that the body crossed.
};

class Dynamics {
public:
    /// All three arguments must outlive this object.
    Dynamics(const Space& space, const FixedWorld& fixed, const PhysicsSettings& settings);
    Dynamics(const Dynamics&) = delete;
    Dynamics& operator=(const Dynamics&) = delete;
    ~Dynamics();

    /// `body` must keep its address until it is removed. You choose the ids; they set the processing order.
    void add(ObjectId id, Body& body);
    /// Adds a character as a kinematic upright capsule that fills `box`, or updates its position and size.
    void set_character(ObjectId id, const Obb& box);
    /// Sets which gates are open to a character. With no `pass`, none are.
    void set_gate_pass(ObjectId character, const std::optional<GatePass>& pass);
    void remove(ObjectId id);

    /// The body's current pose. Unlike `Body::frame`, it is also up to date between substeps.
    Pose frame(ObjectId id) const;
    /// The velocity of the centre of mass, and the angular velocity in radians per second.
    std::pair<vec3, vec3> velocity_and_spin(ObjectId id) const;
    /// Also wakes the body, and lifts the `max_gate_speed` limit that applies after a gate crossing.
    void set_velocity(ObjectId id, vec3 velocity, vec3 spin);
    /// For forces, damping and joints. Does not wake the body or lift the speed limit.
    void add_velocity(ObjectId id, vec3 velocity, vec3 spin);
    /// Applies an impulse, in newton seconds, at the offset `arm` from the centre of mass.
    void push(ObjectId id, vec3 impulse, vec3 arm);
    /// A carried body does not collide with characters, and does not bounce.
    void set_carried(ObjectId id, bool carried);
    bool is_asleep(ObjectId id) const;
    void wake(ObjectId id);
    void wake_all();

    /// Advances the simulation. Updates each body's `frame`, resizes bodies that cross scaling gates, and
    /// appends the crossings in order. `after_substep` receives the fraction of the step completed; use it to
    /// move the platforms and the portals on them.
    void step(float seconds, std::vector<BodyCrossing>& crossings,
              const std::function<void(float)>& after_substep = {});

    /// Saves the state, without changing it. Call between steps.
    std::shared_ptr<const DynamicsSnapshot> save() const;
    /// Restores a saved state. First add the same bodies and characters under the same ids, with each `Body`
    /// as it was when saved. Given the same space and fixed world, later steps then repeat bit for bit.
    void restore(const DynamicsSnapshot& snapshot);

private:
    std::unique_ptr<BodyStepper> stepper_;
};

}  // namespace diorama
