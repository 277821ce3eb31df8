// Builds an indexed mesh from an OBJ file's corners, and makes the normals that the file lacks.
#pragma once

#include "core/model.h"
#include "formats/obj/grouping.h"

namespace diorama::obj {

struct ExactMesh {
    Model model;                   ///< In the file's axes, and still without positions, bounds and materials.
    std::vector<dvec3> positions;  ///< For `model`, as the file has them.
    dvec3 low{0};
    dvec3 high{0};
};

/// Uses up `geometry`, and with it the corners of `grouping`. Nothing if it was cancelled.
std::optional<ExactMesh> build_mesh(Geometry geometry, const Grouping& grouping, Progress& progress);

}  // namespace diorama::obj
