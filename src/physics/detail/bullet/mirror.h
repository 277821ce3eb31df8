// Synchronises a `Dynamics` and a `Space` with a game's Bullet world: reads the game's changes, and writes
// the simulated motion back.
#pragma once

#include <deque>
#include <unordered_map>

#include "physics/detail/bullet/mirror_colliders.h"
#include "physics/detail/bullet/mirrored.h"
#include "physics/dynamics.h"

namespace diorama {

class Mirror {
public:
    Mirror(btDiscreteDynamicsWorld& its_world, const PhysicsSettings& its_settings)
        : world(its_world), settings(its_settings) {}

    /// Picks up everything that the game has changed since the last call.
    void read();
    void step(std::vector<BodyCrossing>& crossings);

    Mirrored& operator[](ObjectId id) { return objects_[id.slot]; }
    const Mirrored& operator[](ObjectId id) const { return objects_[id.slot]; }
    const Mirrored* find(ObjectId id) const;
    const Mirrored* find(const btCollisionObject& object) const;
    /// Adds an entry with no Bullet object: a character or a portal's rim.
    ObjectId add();
    void remove(ObjectId id);
    void wake_near(const Aabb& box);
    std::span<const ObjectId> platforms() const { return platforms_; }

    // In mirror_portals.cpp.

    struct Mount {
        PortalId portal;
        ObjectId rim;
        ObjectId carrier;  ///< The kinematic body that the portal rides on. `local` is its pose on that body.
        Pose local;
    };
    std::span<const Mount> mounts() const { return mounts_; }
    std::pair<PortalId, PortalId> open_portals(const Opening& first, const Opening& second);
    void close_portals(PortalId either);
    /// Poses the platforms, and the portals on them, for this fraction of the step.
    void show_platforms_at(float fraction);

    btDiscreteDynamicsWorld& world;
    PhysicsSettings settings;
    float seconds = 1.0F / 60;  ///< The length of a step.
    unsigned edits = 0;         ///< Counts how often the game has placed an object.
    Space space{settings.remedies};
    MirrorColliders solids{*this};
    Dynamics dynamics{space, solids, settings};

private:
    Mirrored& counterpart_of(btCollisionObject& object, const Makeup& makeup);
    std::shared_ptr<const ShapeParts> parts_of(const Makeup& makeup);
    void remake(Mirrored& each, const Makeup& makeup);
    void read_kinematic(Mirrored& each);
    void read_fixed(Mirrored& each);
    void read_loose(Mirrored& each);
    /// Records an edit, so that sleeping bodies at the object's old and new positions wake.
    void note_edit(const Mirrored& each);
    void note_placed(Mirrored& each);
    void set_bounds(Mirrored& each, const Aabb& bounds);
    void place_loose(Mirrored& each);
    bool collide(ObjectId id, ObjectId other) const;
    void write_loose(Mirrored& each);
    void write_platform(Mirrored& each);
    /// Updates the Bullet body after a gate has scaled it.
    static void write_scale(Mirrored& each, float factor);
    void carry_portals();

    // In mirror_forces.cpp. These functions change the velocities for the next substep.

    void apply_forces(float dt);
    void solve_joints(float dt);
    void run_joint_solver(float dt);

    std::deque<Mirrored> objects_;  ///< Indexed by slot. `Dynamics` keeps pointers to their bodies.
    std::vector<std::uint32_t> free_slots_;
    std::uint32_t generation_ = 0;
    std::unordered_map<const btCollisionObject*, ObjectId> ids_;
    /// A cache of dynamic bodies' shapes. Hulls are slow to build, and games spawn the same shape often.
    std::unordered_map<const btCollisionShape*, std::pair<ShapeMark, std::shared_ptr<const ShapeParts>>>
        loose_shapes_;
    /// Bodies that left the world while scaled by portals. They may return with their scaled mass.
    std::unordered_map<const btCollisionObject*, std::pair<Makeup, float>> scaled_away_;
    unsigned readings_ = 0;
    std::vector<ObjectId> platforms_;
    std::vector<Mount> mounts_;
    std::vector<btTypedConstraint*> joints_;
    std::vector<btCollisionObject*> jointed_;  ///< Sorted by address.
    std::vector<btCollisionObject*> solved_;
    std::vector<btJointFeedback> joint_feedback_;
    std::vector<float> joint_loads_;  ///< The impulse that each joint has applied in this step.
    std::vector<Aabb> edited_;
    std::vector<Collider> found_;
};

}  // namespace diorama
