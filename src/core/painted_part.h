// Applies paint to one part of a model, for rendering and export.
#pragma once

#include "core/finish.h"

namespace diorama {

struct PaintedPart {
    ModelPtr model;              ///< Holds only the painted part.
    std::vector<bool> is_paint;  ///< For each material of `model`: whether it is a coat of paint.
};

/// `scale` is the scale at which the part is drawn. It is needed to give image tiles their real size.
PaintedPart painted_part(const Model& model, const Part& part, const Finish& finish, vec3 scale);

/// For each triangle of the part, whether it belongs to the face.
std::vector<bool> triangles_in_face(const Model& model, const Part& part, const Face& face);

}  // namespace diorama
