// An item's collision boxes: fitted to its model, and scaled with it.
#pragma once

#include "core/model.h"

namespace diorama {

/// How the boxes of a model are found.
enum class BoxFit {
    mesh,   ///< One for each mesh, along the item's own axes.
    world,  ///< One for each mesh, along the world's axes while the item has the given rotation.
    shape,  ///< Boxes are split for as long as that removes empty space.
};

/// Fits boxes to a model, in the model's own space and unit.
std::vector<Obb> fitted_boxes(const Model& model, BoxFit fit, quat rotation = no_rotation);

/// Scales boxes about the item's origin. A rotated box keeps its rotation, and grows to enclose its sheared
/// shape.
std::vector<Obb> scaled_boxes(std::vector<Obb> boxes, vec3 factors);

}  // namespace diorama
