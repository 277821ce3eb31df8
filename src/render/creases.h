// Finds the sharp edges of an untextured building, which are drawn as fine lines, as on an architect's model.
// Without them, only lighting would tell one face from the next.
#pragma once

#include "core/model.h"

namespace diorama {

/// Whether the model is large enough to stand in, unlike a piece of furniture.
bool is_building(const Model& model);

/// Whether the model is a building in one light grey, as if exported with no materials or only the default.
bool is_blank(const Model& model);

struct CreaseEnd {
    vec3 position{0};
    /// The side from which the line is visible, or zero for all sides. This keeps a wall that stands on a
    /// ceiling from showing a line below.
    vec3 side{0};
};

/// For each part, line segments as pairs of ends. All are empty unless the model is an untextured building.
std::vector<std::vector<CreaseEnd>> find_creases(const Model& model);

}  // namespace diorama
