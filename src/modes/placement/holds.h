// What holds an item where it is, and what is a rug.
#pragma once

#include "modes/placement/obstacles.h"

namespace diorama {

using RulesOf = std::function<PlacementRules(ObjectId)>;

inline constexpr std::bitset<6> bottom_only(1U << index_of(Side::bottom));

struct Hold {
    Grip grip = Grip::none;
    Side side = Side::bottom;
    std::vector<ObjectId> holders;
};

/// Of the `sides`, the bottom if it stands firm, else the firmest and widest. A rug is firm only where it
/// lies on something all over. `also` may hold it too, and the bottom may be `bottom_gap` over its floor.
Hold hold_of(ItemObstacles& obstacles, std::span<const Object> objects, std::bitset<6> sides,
             std::span<const Object> also = {}, float bottom_gap = flush_gap);

/// Such as "It goes only on a floor or a wall."
std::string sides_reason(const PlacementRules& rules);
inline constexpr std::string_view unheld_reason = "Nothing would hold it there.";
inline constexpr std::string_view rug_reason = "A rug has to lie flat on a floor.";

/// Whether these models, turned so, are at most `thickest_rug` high and at least as large as a doormat.
bool is_rug(std::span<const Object> objects, quat turn = no_rotation);
/// Whether a rug goes under it: whether it is loose, or part of any furniture but another rug.
bool yields_to_rugs(const World& world, const Object& object);
/// What a rug meets. Leaves out what yields to it, the `ignored` objects, and all that is under those.
Filter rug_filter(const World& world, std::vector<ObjectId> ignored);
/// Whether it lies on something as high and as narrow as a table, such as one that is part of the room.
bool is_on_a_table(const World& world, std::span<const Object> rug, std::vector<ObjectId> ignored);

}  // namespace diorama
