// What supports an item (a floor, a wall, a ceiling or another item), and the rules for rugs.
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

/// Of the `sides`, the bottom if the item stands firm, else the firmest and widest. A rug is firm only where
/// most of it is supported. The objects in `also` can be supports too, and the floor may be `bottom_gap`
/// away.
Hold hold_of(ItemObstacles& obstacles, std::span<const Object> objects, std::bitset<6> sides,
             std::span<const Object> also = {}, float bottom_gap = flush_gap);

/// Such as "It goes only on a floor or a wall."
std::string sides_reason(const PlacementRules& rules);
inline constexpr std::string_view unheld_reason = "Nothing would hold it there.";
inline constexpr std::string_view rug_reason = "A rug has to lie flat on a floor.";

/// Whether these models, turned so, are at most `thickest_rug` high and at least as large as a doormat.
bool is_rug(std::span<const Object> objects, quat turn = no_rotation);
/// Whether a rug goes under the object: under loose props and all furniture but other rugs.
bool yields_to_rugs(const World& world, const Object& object);
/// What a rug collides with. Leaves out what it goes under, the `ignored` objects, and all that is under
/// those.
Filter rug_filter(const World& world, std::vector<ObjectId> ignored);
/// Whether the rug lies on something as high and as narrow as a table, such as one that is part of the room.
bool is_on_a_table(const World& world, std::span<const Object> rug, std::vector<ObjectId> ignored);

}  // namespace diorama
