// Extracts some of a model's triangles as a new model.
#pragma once

#include "core/model.h"

namespace diorama {

/// `triangles` must be in ascending order. Parts and materials keep their names, and lights are dropped.
/// Positions are transformed into the local space of `frame`, then divided by `scale`.
Model submodel(const Model& model, std::span<const std::uint32_t> triangles, const Pose& frame = {},
               float scale = 1);

/// The index of the part that has this triangle.
std::uint32_t part_with(const Model& model, std::uint32_t triangle);
/// The part nearest to `point`, or the smallest whose bounds contain it. Used to assign lights to parts. The
/// model must have at least one part.
std::uint32_t part_around(const Model& model, vec3 point);

}  // namespace diorama
