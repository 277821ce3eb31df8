// The boxes that an item occupies: fitted to its model, and scaled with it.
#pragma once

#include "core/model.h"

namespace diorama {

/// How the boxes of a model are found.
enum class BoxFit {
    mesh,   ///< One for each mesh, along the item's own axes.
    world,  ///< One for each mesh, along the world's axes while the item has the given rotation.
    shape,  ///< Split for as long as that frees room.
};

/// In the model's own frame and unit.
std::vector<Obb> fitted_boxes(const Model& model, BoxFit fit, quat rotation = no_rotation);

/// Larger or smaller about the item's origin.
/// A turned box keeps its turn, and grows to hold its sheared self.
std::vector<Obb> scaled_boxes(std::vector<Obb> boxes, vec3 factors);

}  // namespace diorama
