// Things that are moved as one by a nudge, a typed position or the gizmo. No move that it gives overlaps.
#pragma once

#include "modes/placement/obstacles.h"
#include "techniques/placement/rules.h"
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
};

class Cargo {
public:
    /// `riders` stand on the `chosen` objects, and have to fit too.
    Cargo(const World& world, const std::vector<ObjectId>& chosen, const std::vector<ObjectId>& riders);

    /// Of the chosen objects as they were taken up, in the room frame.
    const Aabb& bounds() const { return bounds_; }
    /// The side that holds it: the bottom if it stands, else the top, else one at a wall.
    std::optional<Side> held_by() const;
    bool has_riders() const { return has_riders_; }
    /// Whether all its objects are still there.
    bool exists() const;

    /// Shifts are in the room frame, and `from` is one that it has been given. It stops flush against what
    /// is in its way and slides along that; with `may_leap`, it passes over furniture to a free place.
    /// What stands, and is moved level, climbs a rug and drops off an edge.
    MoveOutcome shifted(vec3 from, vec3 to, bool may_leap) const;
    /// About an axis of the room frame. The sides that touch go on touching.
    MoveOutcome turned(int axis, double degrees) const;
    /// That move or none.
    MoveOutcome exactly(const CargoMove& move) const;

    void put(World& world, const CargoMove& move) const;

private:
    std::vector<Object> moved(const CargoMove& move) const;
    std::vector<Object> moved(vec3 shift) const { return moved(CargoMove{frame_ * shift}); }
    std::vector<ObjectId> overlaps(const std::vector<Object>& objects) const;
    std::optional<vec3> dropped(vec3 shift) const;
    vec3 swept(vec3 from, vec3 to) const;
    bool has_wall_between(vec3 from, vec3 to) const;

    const World* world_;
    quat frame_;
    std::vector<ObjectId> roots_;
    std::vector<Object> objects_;
    std::size_t chosen_objects_ = 0;  ///< They come first in `objects_`.
    bool single_ = false;
    bool has_riders_ = false;
    Aabb bounds_;
    std::bitset<6> touching_;
};

}  // namespace diorama
