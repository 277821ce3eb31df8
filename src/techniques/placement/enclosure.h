// Tells a room's air from the inside of a pillar and from the outdoors, by raycasts alone.
//
// Triangles have no inside, and a room may itself be one closed box, so neither winding nor the parity of
// crossings decides it. A flood fill does: a space is solid if it is sealed, and is either too tight to stand
// in or has a room right behind its skin, where a room would have the core of a wall or nothing.
//
// Lengths are metres, with +Y up. The fill runs along X and Z, so it is best done in the room frame.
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
    bool is_filled = false;  ///< It is the face of a box or a sphere, and not a skin of triangles.
};

/// The first of the room's surfaces along a ray, within a distance.
using WallRaycast = std::function<std::optional<WallHit>(const Ray&, float)>;

bool is_in_sight(vec3 from, vec3 to, const WallRaycast& raycast);

/// Whether no short way leads from one to the other, as one does round a pillar or over a table.
bool is_walled_off(vec3 from, vec3 to, const WallRaycast& raycast);

/// Whether it has walls nearly all round it, or a roof and walls on most sides.
bool is_indoors(vec3 point, const WallRaycast& raycast);

/// Whether it is inside a closed solid. The `open` points are known not to be; there must be one.
bool is_shut_in(vec3 point, std::span<const vec3> open, const WallRaycast& raycast);

}  // namespace diorama
