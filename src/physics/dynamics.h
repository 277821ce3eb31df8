// Rigid bodies that pass through portals. A body that is partway through meets a wall with the opening cut
// out of it, and has a clone at the far end, which pushes and is pushed as one body with it.
//
// This is the interface for a game that keeps its own scene, as the sandbox does. For one whose scene is a
// Bullet world, bullet_scene.h fills it in.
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
/// All that later steps depend on, apart from the `Body`s themselves, the space and the fixed world.
struct DynamicsSnapshot;

/// The memory that it holds.
std::size_t bytes_of(const DynamicsSnapshot& snapshot);

struct BodyCrossing {
    ObjectId body;
    SpaceMap map;  ///< The gate's.
};

class Dynamics {
public:
    /// All three must outlive it.
    Dynamics(const Space& space, const FixedWorld& fixed, const PhysicsSettings& settings);
    Dynamics(const Dynamics&) = delete;
    Dynamics& operator=(const Dynamics&) = delete;
    ~Dynamics();

    /// `body` must stay where it is until it is removed. Ids are the caller's, and set the order of the work.
    void add(ObjectId id, Body& body);
    /// Adds an immovable upright capsule that fills a box, or follows its move and its size.
    void set_character(ObjectId id, const Obb& box);
    /// Unset: it passes none.
    void set_gate_pass(ObjectId character, const std::optional<GatePass>& pass);
    void remove(ObjectId id);

    /// Between substeps too, when `Body::frame` is still that of the last step.
    Pose frame(ObjectId id) const;
    /// Of its centre of mass, and in radians a second.
    std::pair<vec3, vec3> velocity_and_spin(ObjectId id) const;
    /// Also wakes it, and ends the speed cap that it has had since it passed a gate.
    void set_velocity(ObjectId id, vec3 velocity, vec3 spin);
    /// For forces, damping and joints. It does neither of those two things.
    void add_velocity(ObjectId id, vec3 velocity, vec3 spin);
    /// In newton seconds, at `arm` from its centre of mass.
    void push(ObjectId id, vec3 impulse, vec3 arm);
    /// A carried body does not collide with characters, and does not bounce.
    void set_carried(ObjectId id, bool carried);
    bool is_asleep(ObjectId id) const;
    void wake(ObjectId id);
    void wake_all();

    /// Updates each body's `frame`, scales those that gates scale, and appends the gates that were crossed,
    /// in order. `after_substep` is told what fraction of the step has passed. It moves the platforms, and
    /// the portals on them.
    void step(float seconds, std::vector<BodyCrossing>& crossings,
              const std::function<void(float)>& after_substep = {});

    /// Between steps. It changes nothing.
    std::shared_ptr<const DynamicsSnapshot> save() const;
    /// The same bodies and characters must have been added under the same ids, each `Body` as it was at the
    /// save. In the same space and fixed world, later steps are then those of the original, bit for bit.
    void restore(const DynamicsSnapshot& snapshot);

private:
    std::unique_ptr<BodyStepper> stepper_;
};

}  // namespace diorama
