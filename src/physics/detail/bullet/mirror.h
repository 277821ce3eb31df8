// Keeps a `Dynamics` and a `Space` in step with a game's Bullet world: reads what the game has changed, and
// writes back where the bodies have gone.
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

    /// Takes in all that the game has done since the last reading.
    void read();
    void step(std::vector<BodyCrossing>& crossings);

    Mirrored& operator[](ObjectId id) { return objects_[id.slot]; }
    const Mirrored& operator[](ObjectId id) const { return objects_[id.slot]; }
    const Mirrored* find(ObjectId id) const;
    const Mirrored* find(const btCollisionObject& object) const;
    /// For what has no object in the world.
    ObjectId add();
    void remove(ObjectId id);
    void wake_near(const Aabb& box);
    std::span<const ObjectId> platforms() const { return platforms_; }

    // In mirror_portals.cpp.

    struct Mount {
        PortalId portal;
        ObjectId rim;
        ObjectId carrier;  ///< The kinematic body that it rides on, and its pose on that.
        Pose local;
    };
    std::span<const Mount> mounts() const { return mounts_; }
    std::pair<PortalId, PortalId> open_portals(const Opening& first, const Opening& second);
    void close_portals(PortalId either);
    /// Poses the platforms, and the portals on them, for this fraction of the step.
    void show_platforms_at(float fraction);

    btDiscreteDynamicsWorld& world;
    PhysicsSettings settings;
    float seconds = 1.0F / 60;  ///< Of a step.
    unsigned edits = 0;         ///< Counts the things that the game has put somewhere.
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
    /// What sleeps where it is, or was, has to be woken.
    void note_edit(const Mirrored& each);
    void note_placed(Mirrored& each);
    void set_bounds(Mirrored& each, const Aabb& bounds);
    void place_loose(Mirrored& each);
    bool collide(ObjectId id, ObjectId other) const;
    void write_loose(Mirrored& each);
    void write_platform(Mirrored& each);
    /// After a gate has scaled its body.
    static void write_scale(Mirrored& each, float factor);
    void carry_portals();

    // In mirror_forces.cpp. They act on the velocities for the next substep.

    void apply_forces(float dt);
    void solve_joints(float dt);
    void run_joint_solver(float dt);

    std::deque<Mirrored> objects_;  ///< By slot. `Dynamics` holds on to their bodies.
    std::vector<std::uint32_t> free_slots_;
    std::uint32_t generation_ = 0;
    std::unordered_map<const btCollisionObject*, ObjectId> ids_;
    /// Of loose bodies, since a hull takes long to make and games spawn the same one again and again.
    std::unordered_map<const btCollisionShape*, std::pair<ShapeMark, std::shared_ptr<const ShapeParts>>>
        loose_shapes_;
    /// Bodies that portals had scaled when they left the world. They may come back, with their scaled mass.
    std::unordered_map<const btCollisionObject*, std::pair<Makeup, float>> scaled_away_;
    unsigned readings_ = 0;
    std::vector<ObjectId> platforms_;
    std::vector<Mount> mounts_;
    std::vector<btTypedConstraint*> joints_;
    std::vector<btCollisionObject*> jointed_;  ///< Sorted by address.
    std::vector<btCollisionObject*> solved_;
    std::vector<btJointFeedback> joint_feedback_;
    std::vector<float> joint_loads_;  ///< The impulse that each has borne in this step.
    std::vector<Aabb> edited_;
    std::vector<Collider> found_;
};

}  // namespace diorama
