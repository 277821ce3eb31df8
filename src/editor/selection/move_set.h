// The objects that a nudge, a typed position or the gizmo moves as one, and where they may go. No move
// overlaps, ends inside a solid or beyond a wall, or leaves furniture without a hold that its rules allow.
#pragma once

#include "editor/collision/walls.h"
#include "editor/stacking/stacks.h"
#include "techniques/placement/detail/turning.h"

namespace diorama {

/// From where the move set started: a turn about `pivot`, and then a shift. In the world's axes.
struct RigidMove {
    vec3 shift{0};
    dquat turn = yaw_turn(0);
    vec3 pivot{0};

    Pose applied_to(const Pose& pose) const;
};

struct MoveOutcome {
    std::optional<RigidMove> move;   ///< Unset where the set cannot move at all.
    std::vector<ObjectId> blockers;  ///< What kept it from going all the way.
    std::string reason;              ///< Why it cannot move, unless that is its own overlap with `blockers`.
    vec3 pressing{0};                ///< The way that it could go no further, in the world.
};

/// The chosen objects and their riders, as they were at the start.
struct MoveSet {
    /// A fixed piece of furniture among the chosen objects.
    struct Member {
        std::size_t object = 0;
        PlacementRules rules;
        Grip least_grip = Grip::firm;  ///< Less for one that was held no better at the start.
        bool stood = false;
    };

    quat frame = no_rotation;  ///< The room frame.
    std::vector<ObjectId> roots;
    std::vector<Object> objects;
    std::size_t chosen_objects = 0;  ///< They come first in `objects`.
    std::vector<Member> members;
    /// Where several items are chosen, each that stands, with its riders. Each of these lands by itself.
    std::vector<std::vector<ObjectId>> stacks_apart;
    bool single = false;
    bool is_rug = false;
    Aabb bounds;  ///< Of the chosen objects, in the room frame.
    std::bitset<6> touching;
    std::optional<Side> held_by;  ///< The bottom if it stands, else the top or a side at a wall.

    bool has_riders() const { return objects.size() > chosen_objects; }
    /// Whether all its objects are still there.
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

    /// Shifts are in the room frame, and `from` is one that was allowed before. The set stops flush against
    /// an obstacle and slides along it; with `may_leap`, it passes over furniture to a free place. A set that
    /// stands, and is moved level, climbs a rug and drops off an edge.
    MoveOutcome shifted(vec3 from, vec3 to, bool may_leap) const;
    /// About an axis of the room frame. The sides that touch go on touching.
    MoveOutcome turned(int axis, double degrees) const;
    /// That move, into any room. Furniture that ends a little into or off its surface is made flush.
    MoveOutcome teleported(const RigidMove& move) const;

private:
    struct Travel {
        /// How the set gets to the end of a move: by a shape cast, which passes no wall, or at once.
        enum class Way { swept, leap, typed } way = Way::swept;
        /// Then what stood has to stand, and does not end up hung on a wall that it happens to touch.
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
