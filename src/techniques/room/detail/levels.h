// Finds the heights at which a room has floor, and maps each: where one can stand, and what is indoors.
//
// Lengths are metres, in the room's own frame, whose axes lie along its walls.
//
//     const Floors floors = find_floors(field, walls);
//     for (const FloorLevel& level : floors.storeys) add_storey(level.y, ceiling_of(level, field));
#pragma once

#include "techniques/room/detail/height_field.h"

namespace diorama::surveying {

inline constexpr float figure_height = 1.75F;
inline constexpr float figure_radius = 0.3F;
/// How far a floor may rise or dip from its level: a step, a threshold, or the drift of a scan.
inline constexpr float floor_tolerance = 0.22F;
inline constexpr float least_storey_height = 1.9F;

/// Rise over run.
inline constexpr float steepest_floor = 0.45F;

/// The height field cut at one floor. Each array has an entry for every cell.
struct FloorLevel {
    float y = 0;
    Mask floor;      ///< There is something at this height, if only under furniture.
    Mask standable;  ///< Floor with room for the figure over it.
    Mask wall;       ///< Solid between chest and lintel, so that doorways count as wall.
    Mask indoors;    ///< Among walls, with or without floor.
    Mask plan;       ///< Indoor floor, with that of its split levels.
    /// For standable cells: the floor as `bottom`, and the ceiling or `open_sky` as `top`.
    std::vector<Span> air;
    bool is_layer =
        false;  ///< It follows a level's slopes and steps, indoors and out, and `y` is only its middle.
};

FloorLevel map_level(const HeightField& field, float y);
/// Where walls enclose little, as in a stage set, takes all the floor among them as indoors.
void widen_if_open(FloorLevel& level, const Grid& grid, const Aabb& walls);

struct Floors {
    std::vector<FloorLevel> storeys;  ///< Lowest first. Empty if there is no floor to speak of.
    std::vector<float> heights;       ///< Of the storeys, and of the split levels that belong to them.
    float lowest_y = 0;               ///< Of anything that can be stood on, outdoors too.
};

/// `walls` is the box around the walls.
Floors find_floors(const HeightField& field, const Aabb& walls);

/// The usual ceiling, or the top of the walls where most of the level is open.
float ceiling_of(const FloorLevel& level, const HeightField& field);
/// Whether a thing half a metre tall could get out from a cell, through the air.
bool leaks(const HeightField& field, int cell, float y);

/// The area of the cells that are marked in both masks.
float area_of(const Grid& grid, const Mask& first, const Mask& second);

}  // namespace diorama::surveying
