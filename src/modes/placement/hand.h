// The item in hand, and where it would go.
#pragma once

#include "modes/placement/item.h"
#include "modes/placement/stacks.h"
#include "modes/placement/target.h"
#include "modes/placement/wall_distances.h"
#include "techniques/placement/snap.h"

namespace diorama {

struct Hand {
    Item item;
    ObjectId grabbed;              ///< The object that it stands for, which stays put until it is placed.
    dquat rotation = yaw_turn(0);  ///< As in `HeldItem`.
    bool turned = false;
    std::optional<Ray> aim;
    std::vector<ObjectId> riders;  ///< What stands or hangs on the grabbed object, and comes along.

    /// The grabbed object and its riders, or nothing.
    std::vector<ObjectId> taken_up() const;
};

/// Takes up an object of the world, turned as it is.
Hand hand_holding(const World& world, ObjectId id, const PlacementRules& rules);

struct Preview {
    std::optional<Snap> snap;         ///< Unset where there is no aim, or it hits nothing.
    std::vector<ObjectId> blockers;   ///< Whole items, each once.
    std::string reason;               ///< Why it cannot be placed, for people; empty if it can.
    std::vector<WallDistance> walls;  ///< The nearer one along each of the room frame's two level axes.
};

/// Such as "It would overlap table_1." There must be a blocker.
std::string overlap_reason(const World& world, std::span<const ObjectId> blockers, std::string_view subject);
/// The subject for that, where a rug cannot go under something.
inline constexpr std::string_view lifted_subject = "It, or what it lifts,";

Preview preview_of(const World& world, const Stacks& stacks, const Hand& hand, float grid,
                   PointerFilter filter);

}  // namespace diorama
