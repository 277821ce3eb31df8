// The nearest place where a character fits, for one that an edit has left inside something.
//
// Positions are those of the feet, in metres, as in capsule_mover.h. It tries points on ever larger spheres,
// depenetrates the capsule at each, and then draws the best one back toward the start.
//
//     if (!fits_at(shape, feet, queries)) feet = nearest_free_spot(shape, feet, queries).value_or(feet);
#pragma once

#include "techniques/character/character.h"

namespace diorama {

struct SpotQueries {
    ObstacleQuery obstacles;
    /// Whether a point is inside a solid. A capsule can be, and touch none of its triangles.
    std::function<bool(vec3 point)> is_inside;
    /// How far a ray goes before it meets something that the character must not pass; `length` at most.
    std::function<float(const Ray& ray, float length)> raycast;
};

/// Whether it is inside nothing, and overlaps nothing by more than 3 mm.
bool fits_at(const MoverShape& shape, vec3 feet, const SpotQueries& queries);

/// Among those that its centre can get to in a straight line. None if it fits nowhere within 200 m.
std::optional<vec3> nearest_free_spot(const MoverShape& shape, vec3 feet, const SpotQueries& queries);

}  // namespace diorama
