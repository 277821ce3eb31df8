// The six sides of an item, and the rules for placing it. Directions are in the room frame: the world's axes,
// rotated about +Y to line up with the walls.
//
// An item's front is its -Z side. A surface's normal points away from it, toward the item.
//
//     const bool allowed = rules.sides[index_of(side_against(normal))];
#pragma once

#include <bitset>
#include <string_view>

#include "techniques/geometry/shapes.h"

namespace diorama {

/// In the order -X, +X, -Y, +Y, -Z, +Z.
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
/// The centre of one face of `bounds`, the AABB of all the item's boxes.
vec3 snap_point(const Aabb& bounds, Side side);

struct PlacementRules {
    std::bitset<6> sides = 0b111111;  ///< The sides that may touch a surface, indexed by `index_of`.
    float turn_step_degrees = 45;     ///< 0 for an item that does not turn.
    bool upright = false;             ///< The item rotates only about the up axis.
    bool faces_outward = false;  ///< On a wall, the item faces away from the wall until the user rotates it.
};

}  // namespace diorama
