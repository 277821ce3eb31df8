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

/// The steepest floor slope, as rise over run.
inline constexpr float steepest_floor = 0.45F;

/// The height field cut at one floor. Each array has an entry for every cell.
struct FloorLevel {
    float y = 0;
    Mask floor;      ///< There is a surface at this height, possibly under furniture.
    Mask standable;  ///< Floor with headroom for the character.
    Mask wall;       ///< Solid between chest and lintel, so that doorways count as wall.
    Mask indoors;    ///< Enclosed by walls, with or without floor.
    Mask plan;       ///< Indoor floor, including split levels.
    /// For standable cells: the floor as `bottom`, and the ceiling or `open_sky` as `top`.
    std::vector<Span> air;
    /// The floor follows a game level's slopes and steps, indoors and out. `y` is only its middle height.
    bool is_layer = false;
};

FloorLevel map_level(const HeightField& field, float y);
/// If the walls enclose little, as in a stage set, marks all the floor between them as indoors.
void widen_if_open(FloorLevel& level, const Grid& grid, const Aabb& walls);

struct Floors {
    std::vector<FloorLevel> storeys;  ///< Lowest first. Empty if there is no significant floor.
    std::vector<float> heights;       ///< The heights of the storeys and of their split levels.
    float lowest_y = 0;               ///< The lowest surface that can be stood on, including outdoors.
};

/// `walls` is the box around the walls.
Floors find_floors(const HeightField& field, const Aabb& walls);

/// The typical ceiling height, or the top of the walls if most of the level is open.
float ceiling_of(const FloorLevel& level, const HeightField& field);
/// Whether an object half a metre tall could escape from a cell through the air.
bool leaks(const HeightField& field, int cell, float y);

/// The area of the cells that are marked in both masks.
float area_of(const Grid& grid, const Mask& first, const Mask& second);

}  // namespace diorama::surveying
