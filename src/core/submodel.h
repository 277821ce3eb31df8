// Some of a model's triangles, as a model of their own.
#pragma once

#include "core/model.h"

namespace diorama {

/// `triangles` ascend. The parts and materials that they use keep their names, and there are no lights.
/// Points are taken into `frame`, and then divided by `scale`.
Model submodel(const Model& model, std::span<const std::uint32_t> triangles, const Pose& frame = {},
               float scale = 1);

/// The index of the part that has this triangle.
std::uint32_t part_with(const Model& model, std::uint32_t triangle);
/// The part that a light at this point belongs to. The model must have one.
std::uint32_t part_around(const Model& model, vec3 point);

}  // namespace diorama
