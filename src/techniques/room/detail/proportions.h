// Measures a model of unknown unit, taking one axis as up: ceiling, doors and furniture, as mere lengths.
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

    float plumb_fraction = 0;  ///< Of the area in its lower half that is level or upright.
    float level_area = 0;
    float upright_fraction = 0;
    float exact_fraction = 0;  ///< Of its area that is exactly level or upright, as a scan's is not.
    float floor_cover = 0;     ///< The fraction of its plan that has a surface near the foot of its walls.

    bool is_room = false;  ///< It has space between a floor and walls, or a ceiling and walls.
    bool roofed = false;
    float ceiling = 0;      ///< The usual height of a storey, or of the walls where it is open.
    float low_ceiling = 0;  ///< Over its lower parts: at the eaves, or beside a hall of double height.
    float high_ceiling = 0;

    /// The fraction of its air that begins at the floor of a storey: little where floors have many heights.
    float evenness = 0;

    int doors = 0;
    float door = 0;       ///< Their usual height.
    float furniture = 0;  ///< The usual height of tops over the floor; 0 if there are too few.
    /// From -1 to 1: how much more stands on the floor than hangs from the ceiling.
    float settledness = 0;
    /// How much more length of short upright faces (legs, sides, skirting) meets the floor than the ceiling.
    float footing = 0;
};

/// `basis` has the axis to try as +Y, and `facets` are in its coordinates.
Proportions measure_proportions(MeshView mesh, Basis basis, std::vector<Facet> facets);

}  // namespace diorama::surveying
