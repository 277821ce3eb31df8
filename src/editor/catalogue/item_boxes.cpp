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

std::vector<Obb> scaled_boxes(std::vector<Obb> boxes, vec3 factors) {
    assert(glm::all(glm::greaterThan(factors, vec3(0))));
    const bool is_even = factors == vec3(factors.x);
    for (Obb& box : boxes) {
        vec3 half_size(0);
        for (int axis = 0; axis < 3 && !is_even; ++axis) {
            const vec3 edge = box.pose.direction(mat3(1)[axis] * box.half_size[axis]);
            half_size += glm::abs(box.pose.local_direction(edge * factors));
        }
        box = {{box.pose.position * factors, box.pose.rotation},
               is_even ? box.half_size * factors : half_size};
    }
    return boxes;
}

}  // namespace diorama
