// A building with no textures has little but light to tell one face from the next. So its sharp edges are
// drawn as fine lines, as on an architect's model.
#pragma once

#include "core/model.h"

namespace diorama {

/// Large enough to stand in, as opposed to a piece of furniture.
bool is_building(const Model& model);

/// For each part, pairs of indices into the model's positions. All are empty unless it is an untextured
/// building.
std::vector<std::vector<std::uint32_t>> find_creases(const Model& model);

}  // namespace diorama
