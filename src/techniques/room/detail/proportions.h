// Measures the ceiling, doors and furniture of a model whose unit is unknown, for one candidate up axis.
//
// Nothing here depends on scale, so a room gives the same proportions in every unit.
//
//     const Basis basis = bulk_of(mesh).basis();
//     const Proportions seen = measure_proportions(mesh, basis, sample_facets(mesh, basis));
//     if (seen.doors > 0) ceiling_in_doors = seen.ceiling / seen.door;
#pragma once

#include "techniques/room/detail/facets.h"

namespace diorama::surveying {

struct Proportions {
    float width = 0;  ///< The shorter side of the plan, along the walls.
    float length = 0;
    float height = 0;
    float size = 0;  ///< The longest side of the whole model.

    float plumb_fraction = 0;  ///< The fraction of the lower half's area that is horizontal or vertical.
    float level_area = 0;
    float upright_fraction = 0;
    /// The fraction of the area that is exactly horizontal or vertical. Low for a scan.
    float exact_fraction = 0;
    float floor_cover = 0;  ///< The fraction of the plan with a surface near the foot of the walls.

    bool is_room = false;  ///< There is space between the walls and a floor or a ceiling.
    bool roofed = false;
    float ceiling = 0;      ///< The typical storey height, or the wall height if there is no roof.
    float low_ceiling = 0;  ///< The height of the lower parts: at the eaves, or beside a double-height hall.
    float high_ceiling = 0;

    /// The fraction of the free space that starts at a storey's floor. Low if floors have many heights.
    float evenness = 0;

    int doors = 0;
    float door = 0;       ///< The typical door height.
    float furniture = 0;  ///< The typical height of furniture tops, or 0 if there are too few.
    /// From -1 to 1: how much more stands on the floor than hangs from the ceiling.
    float settledness = 0;
    /// How much more length of short upright faces (legs, sides, skirting) meets the floor than the ceiling.
    float footing = 0;
};

/// `basis` has the axis to try as +Y, and `facets` are in its coordinates.
Proportions measure_proportions(MeshView mesh, Basis basis, std::vector<Facet> facets);

}  // namespace diorama::surveying
