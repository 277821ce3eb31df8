// The six sides of an item, and what an item allows. Directions are in the room frame: the world's axes,
// turned about +Y to line up with the walls.
//
// An item's front is its -Z side. A surface's normal points away from it, toward the item.
//
//     const bool allowed = rules.sides[index_of(side_against(normal))];
#pragma once

#include <bitset>
#include <string_view>

#include "techniques/geometry/shapes.h"

namespace diorama {

/// In pairs along X, Y and Z, the negative end first.
enum class Side { left, right, bottom, top, front, back };

inline constexpr std::array<std::string_view, 6> side_names{"left", "right", "bottom",
                                                            "top",  "front", "back"};

constexpr std::size_t index_of(Side side) {
    return static_cast<std::size_t>(side);
}

constexpr int axis_of(Side side) {
    return static_cast<int>(side) / 2;
}

/// The direction that leads away from the surface that this side touches.
vec3 away_from(Side side);
/// The side that touches a surface with this normal. At 45 degrees, a floor or ceiling wins over a wall.
Side side_against(vec3 normal);
/// The middle of one side of the bounds of all the boxes.
vec3 snap_point(const Aabb& bounds, Side side);

struct PlacementRules {
    std::bitset<6> sides = 0b111111;  ///< Those that may touch a surface, by `index_of`.
    float turn_step_degrees = 45;     ///< 0 for an item that does not turn.
    bool upright = false;             ///< It turns about the up axis only.
    bool faces_outward = false;       ///< Until it is turned, it has its back to the wall that it is on.
};

}  // namespace diorama
