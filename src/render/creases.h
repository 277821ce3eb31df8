// A building with no textures has little but light to tell one face from the next. So its sharp edges are
// drawn as fine lines, as on an architect's model.
#pragma once

#include "core/model.h"

namespace diorama {

/// Large enough to stand in, as opposed to a piece of furniture.
bool is_building(const Model& model);

/// All one light grey, like a building that was exported with no materials or only the default one.
bool is_blank(const Model& model);

struct CreaseEnd {
    vec3 position{0};
    /// Zero, or the side from which the line shows: a wall that stands on a ceiling leaves no mark below.
    vec3 side{0};
};

/// For each part, pairs of ends. All are empty unless it is an untextured building.
std::vector<std::vector<CreaseEnd>> find_creases(const Model& model);

}  // namespace diorama
