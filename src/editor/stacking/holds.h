// What supports an item: a floor, a wall, a ceiling or another item.
#pragma once

#include "editor/collision/obstacles.h"

namespace diorama {

using RulesOf = std::function<PlacementRules(ObjectId)>;

inline constexpr std::bitset<6> bottom_only(1U << index_of(Side::bottom));

struct Hold {
    Grip grip = Grip::none;
    Side side = Side::bottom;
    std::vector<ObjectId> holders;
};

/// The best support among `sides`: the bottom if the item stands firmly, or else the firmest and widest side.
/// A rug is firm only if most of it is supported. The objects in `also` count as supports too, and the floor
/// may be up to `bottom_gap` away.
Hold hold_of(ItemObstacles& obstacles, std::span<const Object> objects, std::bitset<6> sides,
             std::span<const Object> also = {}, float bottom_gap = flush_gap);

/// Such as "It goes only on a floor or a wall."
std::string sides_reason(const PlacementRules& rules);
inline constexpr std::string_view unheld_reason = "Nothing would hold it there.";

}  // namespace diorama
