// Finds the nearest free position for a character that an edit has left inside geometry.
//
// Positions are those of the feet, in metres, as in capsule_mover.h. The search tries points on growing
// spheres, depenetrates the capsule at each, and then pulls the best one back toward the start.
//
//     if (!fits_at(shape, feet, queries)) feet = nearest_free_spot(shape, feet, queries).value_or(feet);
#pragma once

#include "techniques/character/character.h"

namespace diorama {

struct SpotQueries {
    ObstacleQuery obstacles;
    /// Whether a point is inside a solid. A capsule can be inside one without touching any triangle.
    std::function<bool(vec3 point)> is_inside;
    /// The distance to the first thing that the character must not pass through, at most `length`.
    std::function<float(const Ray& ray, float length)> raycast;
};

/// Whether the capsule is outside all solids, and overlaps nothing by more than 3 mm.
bool fits_at(const MoverShape& shape, vec3 feet, const SpotQueries& queries);

/// The nearest free position that the centre can reach in a straight line, if there is one within 200 m.
std::optional<vec3> nearest_free_spot(const MoverShape& shape, vec3 feet, const SpotQueries& queries);

}  // namespace diorama
