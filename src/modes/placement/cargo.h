// Things that are moved as one by a nudge, a typed position or the gizmo. No move that it gives overlaps,
// ends inside a solid or beyond a wall, or leaves furniture without a hold that its rules allow.
#pragma once

#include "modes/placement/stacks.h"
#include "modes/placement/walls.h"
#include "techniques/placement/turning.h"

namespace diorama {

/// From where the cargo was taken up: a turn about `pivot`, and then a shift. In the world's axes.
struct CargoMove {
    vec3 shift{0};
    dquat turn = yaw_turn(0);
    vec3 pivot{0};

    Pose applied_to(const Pose& pose) const;
};

struct MoveOutcome {
    std::optional<CargoMove> move;   ///< Unset where it cannot move at all.
    std::vector<ObjectId> blockers;  ///< What kept it from going all the way.
    std::string reason;              ///< Why it cannot move, where that is not its own overlap with those.
};

class Cargo {
public:
    /// What stands or hangs on the `chosen` objects comes along, and has to fit too.
    Cargo(const World& world, const Stacks& stacks, const RulesOf& rules_of,
          const std::vector<ObjectId>& chosen);

    /// Of the chosen objects as they were taken up, in the room frame.
    const Aabb& bounds() const { return bounds_; }
    /// The side that holds it: the bottom if it stands, else the top or one at a wall.
    std::optional<Side> held_by() const { return held_by_; }
    bool has_riders() const { return objects_.size() > chosen_objects_; }
    /// Whether all its objects are still there.
    bool exists() const;

    /// Shifts are in the room frame, and `from` is one that it has been given. It stops flush against what
    /// is in its way and slides along that; with `may_leap`, it passes over furniture to a free place.
    /// What stands, and is moved level, climbs a rug and drops off an edge.
    MoveOutcome shifted(vec3 from, vec3 to, bool may_leap) const;
    /// About an axis of the room frame. The sides that touch go on touching.
    MoveOutcome turned(int axis, double degrees) const;
    /// That move, in any room. Furniture that it leaves a little into or off its surface is made flush.
    MoveOutcome sent(const CargoMove& move) const;

    void put(World& world, const CargoMove& move) const;

private:
    /// A fixed piece of furniture among the chosen objects.
    struct Member {
        std::size_t object = 0;
        PlacementRules rules;
        Grip least_grip = Grip::firm;  ///< Less for one that was held no better when it was taken up.
        bool stood = false;
    };
    struct Travel {
        /// How it gets to the end of a move: by a shape cast, which passes no wall, or at once.
        enum class Way { swept, leap, typed } way = Way::swept;
        /// Then what stood has to stand, and does not end up hung on a wall that it happens to touch.
        bool is_level = false;
    };

    std::span<const Object> chosen_of(const std::vector<Object>& objects) const;
    std::vector<Object> moved(const CargoMove& move) const;
    std::vector<Object> moved(vec3 shift) const { return moved(CargoMove{frame_ * shift}); }
    ItemObstacles obstacles() const;
    std::vector<ObjectId> overlaps(const std::vector<Object>& objects) const;
    std::optional<vec3> dropped(vec3 shift) const;
    vec3 swept(vec3 from, vec3 to) const;
    bool has_wall_between(vec3 from, vec3 to) const;

    MoveOutcome made_flush(CargoMove move, Travel travel) const;

    // In cargo_rules.cpp.
    MoveOutcome judged(const CargoMove& move, Travel travel) const;
    std::string wall_refusal(const std::vector<Object>& objects, Travel travel) const;
    std::string hold_refusal(const std::vector<Object>& objects, Travel travel) const;
    std::vector<Hold> holds(const std::vector<Object>& objects, bool is_level) const;

    const World* world_;
    const Stacks* stacks_;
    quat frame_;
    std::vector<ObjectId> roots_;
    std::vector<Object> objects_;
    std::size_t chosen_objects_ = 0;  ///< They come first in `objects_`.
    std::vector<Member> members_;
    /// Where several items are chosen, each that stands, with its riders. Those land each by itself.
    std::vector<std::vector<ObjectId>> stacks_apart_;
    bool single_ = false;
    bool is_rug_ = false;
    Aabb bounds_;
    std::bitset<6> touching_;
    std::optional<Side> held_by_;
};

}  // namespace diorama
