// Solves where a set of objects may go when a nudge, a typed position or the gizmo moves them as one. A move
// never overlaps anything, ends inside a solid or beyond a wall, or leaves furniture without an allowed
// support.
#pragma once

#include "editor/collision/walls.h"
#include "editor/stacking/stacks.h"
#include "techniques/placement/detail/turning.h"

namespace diorama {

/// A move from the set's starting pose: a rotation about `pivot`, then a shift. In world space.
struct RigidMove {
    vec3 shift{0};
    dquat turn = yaw_turn(0);
    vec3 pivot{0};

    Pose applied_to(const Pose& pose) const;
};

struct MoveOutcome {
    std::optional<RigidMove> move;   ///< Unset if the set cannot move at all.
    std::vector<ObjectId> blockers;  ///< The objects that stopped it short.
    std::string reason;  ///< Why it cannot move. Empty if the cause is an overlap with `blockers`.
    vec3 pressing{0};    ///< The world direction in which it was blocked.
};

/// The chosen objects and their riders (items resting on them), as they were at the start of the move.
struct MoveSet {
    /// A fixed piece of furniture among the chosen objects.
    struct Member {
        std::size_t object = 0;
        PlacementRules rules;
        Grip least_grip = Grip::firm;  ///< The support it needs. Lower if it started with less.
        bool stood = false;
    };

    quat frame = no_rotation;  ///< The room frame.
    std::vector<ObjectId> roots;
    std::vector<Object> objects;
    std::size_t chosen_objects = 0;  ///< The number of chosen objects, which come first in `objects`.
    std::vector<Member> members;
    /// If several items are chosen: each standing item with its riders. Each such stack lands separately.
    std::vector<std::vector<ObjectId>> stacks_apart;
    bool single = false;
    bool is_rug = false;
    Aabb bounds;  ///< The AABB of the chosen objects, in the room frame.
    std::bitset<6> touching;
    std::optional<Side> held_by;  ///< The supported side: the bottom if it stands, else the top or a side.

    bool has_riders() const { return objects.size() > chosen_objects; }
    /// Whether all objects of the set are still in the world.
    bool exists(const World& world) const;
    std::vector<Object> moved(const RigidMove& move) const;
    void put(World& world, const RigidMove& move) const;
};

class MoveSolver {
public:
    /// What stands or hangs on the `chosen` objects comes along, and has to fit too.
    MoveSolver(const World& world, const Stacks& stacks, const RulesOf& rules_of,
               const std::vector<ObjectId>& chosen);
    MoveSolver(const World& world, const Stacks& stacks, MoveSet set)
        : world_(world), stacks_(stacks), set_(std::move(set)) {}

    const MoveSet& set() const { return set_; }

    /// Shifts the set. Shifts are in the room frame, and `from` must be one that was allowed before. The set
    /// stops flush against an obstacle and slides along it. With `may_leap`, it can jump over furniture to a
    /// free position. A standing set that moves horizontally climbs onto rugs and drops off edges.
    MoveOutcome shifted(vec3 from, vec3 to, bool may_leap) const;
    /// Rotates the set about an axis of the room frame. Sides that touch something stay in contact.
    MoveOutcome turned(int axis, double degrees) const;
    /// Applies a move instantly, even into another room. Furniture that ends slightly in or off its surface
    /// is made flush.
    MoveOutcome teleported(const RigidMove& move) const;

private:
    struct Travel {
        /// How the set reaches its target: by a shape cast, which cannot pass walls, or instantly.
        enum class Way { swept, leap, typed } way = Way::swept;
        /// A horizontal move. Standing items must stay standing, and do not get hung on a wall that they
        /// touch.
        bool is_level = false;
    };

    std::span<const Object> chosen_of(std::span<const Object> objects) const {
        return objects.first(set_.chosen_objects);
    }
    std::vector<Object> moved(vec3 shift) const { return set_.moved({set_.frame * shift}); }
    ItemObstacles obstacles() const;
    std::vector<ObjectId> overlaps(std::span<const Object> objects) const {
        return obstacles().overlapping(objects);
    }
    std::optional<vec3> dropped(vec3 shift) const;
    vec3 swept(vec3 from, vec3 to) const;
    bool has_wall_between(vec3 from, vec3 to) const;
    MoveOutcome made_flush(RigidMove move, Travel travel) const;

    // In move_rules.cpp.
    MoveOutcome judged(const RigidMove& move, Travel travel) const;
    std::string wall_refusal(const std::vector<Object>& objects, Travel travel) const;
    std::string hold_refusal(const std::vector<Object>& objects, Travel travel) const;
    std::vector<Hold> holds(const std::vector<Object>& objects, bool is_level) const;

    const World& world_;
    const Stacks& stacks_;
    MoveSet set_;
};

}  // namespace diorama
