// The rules for rugs, which go under furniture and lie only on floors.
#pragma once

#include "editor/collision/obstacles.h"

namespace diorama {

inline constexpr std::string_view rug_reason = "A rug has to lie flat on a floor.";

/// In square metres; 0 for what is too thick to be a rug, or is not furniture.
float rug_area(std::span<const Object> objects, quat turn);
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
