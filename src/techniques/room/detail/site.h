// A room laid on a grid and divided into storeys: what survey_room reports from, and what guess_room
// checks a scale against.
//
// Lengths are metres, with +Y up, and X and Z along the walls.
//
//     const Site site = Site::of(mesh, basis);
//     const FloorLevel& ground_floor = site.floors.storeys[site.main_storey];
#pragma once

#include "techniques/room/detail/spawn.h"

namespace diorama::surveying {

struct Site {
    float wall_yaw = 0;
    Basis basis;  ///< Turned onto the walls. All below is in its coordinates.
    Aabb bounds;
    HeightField field;
    Floors floors;           ///< Has at least one storey.
    bool floorless = false;  ///< Its one storey is a ground plane that was added to the field.
    std::size_t main_storey = 0;
    vec2 focus{0};    ///< The middle of its detail, in the plan.
    Region walkable;  ///< On the main storey. Empty only where the cells are too coarse to show any.

    /// `upright` maps the mesh to metres with +Y up.
    static Site of(MeshView mesh, const Basis& upright);
};

}  // namespace diorama::surveying
