#include "editor/catalogue/item_boxes.h"

#include <cassert>

#include "formats/catalogue_file.h"
#include "techniques/placement/box_fit.h"

namespace diorama {

std::vector<Obb> fitted_boxes(const Model& model, BoxFit fit, quat rotation) {
    constexpr std::size_t most_split_boxes = 16;
    if (fit == BoxFit::shape) return fit_boxes(model.mesh(), most_split_boxes);
    std::vector<MeshView> meshes;
    meshes.reserve(model.parts.size());
    for (const Part& part : model.parts) meshes.push_back(model.mesh(part));
    return box_each_mesh(meshes, fit == BoxFit::world ? glm::conjugate(rotation) : no_rotation,
                         most_item_boxes);
}

std::vector<Obb> scaled_boxes(std::vector<Obb> boxes, float factor) {
    assert(factor > 0);
    for (Obb& box : boxes) box = {{box.pose.position * factor, box.pose.rotation}, box.half_size * factor};
    return boxes;
}

}  // namespace diorama
