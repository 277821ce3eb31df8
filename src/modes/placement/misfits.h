// Placed items that overlap something or are held by nothing, as after their room has been exported anew.
#pragma once

#include "modes/placement/holds.h"

namespace diorama {

struct Misfit {
    ObjectId item;
    ObjectId overlapped;     ///< None for an item that floats.
    bool is_inside = false;  ///< It is wholly within that closed part of the room.
};

/// Among all the placed items that are not loose.
std::vector<Misfit> find_misfits(const World& world, const RulesOf& rules_of);

/// Drops those that have gone or fit by now.
void recheck_misfits(const World& world, const RulesOf& rules_of, std::vector<Misfit>& misfits);

/// Such as "tv_1 floats".
std::string describe_misfit(const World& world, const Misfit& misfit);

}  // namespace diorama
