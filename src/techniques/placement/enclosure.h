// Tests whether a point is in a room, inside a solid such as a pillar, or outdoors, using only raycasts.
//
// Triangles have no inside, and a room may itself be one closed box, so neither winding nor counting
// crossings can decide this. A flood fill is used instead. A sealed space is solid if it is too small to
// stand in, or if a room lies right behind its surface. (Behind a room's surface is the core of a wall, or
// nothing.)
//
// Lengths are in metres, with +Y up. The fill runs along X and Z, so align those axes with the walls.
//
//     const bool refused = is_shut_in(target, std::array{spawn}, raycast) || !is_indoors(target, raycast);
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "techniques/geometry/shapes.h"

namespace diorama {

struct WallHit {
    float distance = 0;
    vec3 normal{0};
    bool is_filled = false;  ///< True for a solid box or sphere, false for a triangle mesh.
};

/// A raycast against the room's surfaces, with a maximum distance.
using WallRaycast = std::function<std::optional<WallHit>(const Ray&, float)>;

bool is_in_sight(vec3 from, vec3 to, const WallRaycast& raycast);

/// Whether the points are separated, with no short detour such as around a pillar or over a table.
bool is_walled_off(vec3 from, vec3 to, const WallRaycast& raycast);

/// Whether the point has walls nearly all around it, or a roof and walls on most sides.
bool is_indoors(vec3 point, const WallRaycast& raycast);

/// Whether the point is inside a closed solid. `open` lists points known to be outside all solids, and must
/// not be empty.
bool is_shut_in(vec3 point, std::span<const vec3> open, const WallRaycast& raycast);

}  // namespace diorama
