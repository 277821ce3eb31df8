// The rules for rugs, which go under furniture and lie only on floors.
#pragma once

#include "editor/collision/obstacles.h"

namespace diorama {

inline constexpr std::string_view rug_reason = "A rug has to lie flat on a floor.";

/// The area in square metres. 0 if the objects are too thick for a rug, or are not furniture.
float rug_area(std::span<const Object> objects, quat turn);
/// Whether these models, rotated by `turn`, are at most `thickest_rug` high and at least as large as a
/// doormat.
bool is_rug(std::span<const Object> objects, quat turn = no_rotation);
/// Whether a rug goes under the object. True for loose props and for all furniture except other rugs.
bool yields_to_rugs(const World& world, const Object& object);
/// A filter for what a rug collides with. Skips what it goes under, the `ignored` objects, and their
/// descendants.
Filter rug_filter(const World& world, std::vector<ObjectId> ignored);
/// Whether the rug lies on something as high and as narrow as a table, such as one that is part of the room.
bool is_on_a_table(const World& world, std::span<const Object> rug, std::vector<ObjectId> ignored);

}  // namespace diorama
