// What paint makes of one part of a model, for the renderer and for export.
#pragma once

#include "core/finish.h"

namespace diorama {

struct PaintedPart {
    ModelPtr model;              ///< Of that one part.
    std::vector<bool> is_paint;  ///< For each of its materials.
};

/// `scale` is the one that it is drawn at, so that an image's tiles have their size.
PaintedPart painted_part(const Model& model, const Part& part, const Finish& finish, vec3 scale);

/// For each triangle of the part, whether it belongs to the face.
std::vector<bool> triangles_in_face(const Model& model, const Part& part, const Face& face);

}  // namespace diorama
