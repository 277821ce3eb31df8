// How far an item is from the nearest walls, as lines and in words.
#pragma once

#include "core/frame.h"
#include "techniques/placement/rules.h"
#include "world/world.h"

namespace diorama {

/// A horizontal line from the middle of one side of the item to a wall.
struct WallDistance {
    Side side = Side::left;
    vec3 from{0};
    vec3 to{0};
};

/// The nearer wall along each horizontal axis of the room frame. `bounds` is in the room frame.
std::vector<WallDistance> nearest_walls(const World& world, const Aabb& bounds,
                                        std::vector<ObjectId> ignored);

void draw_wall_distances(Frame& frame, std::span<const WallDistance> walls, vec3 line_color);
/// The distances as text. Empty if `walls` is empty.
std::string walls_text(std::span<const WallDistance> walls);

}  // namespace diorama
