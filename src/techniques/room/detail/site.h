// A room rasterised to a grid and divided into storeys. `survey_room` reports from it, and `guess_room` uses
// it to check a scale.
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
    Basis basis;  ///< Aligned with the walls. The fields below use these coordinates.
    Aabb bounds;
    HeightField field;
    Floors floors;           ///< Has at least one storey.
    bool floorless = false;  ///< The only storey is a ground plane that was added to the field.
    std::size_t main_storey = 0;
    vec2 focus{0};    ///< The centre of the model's detail, in X and Z.
    Region walkable;  ///< Cells on the main storey. Empty only if the grid is too coarse.

    /// `upright` maps the mesh to metres with +Y up.
    static Site of(MeshView mesh, const Basis& upright);
};

}  // namespace diorama::surveying
