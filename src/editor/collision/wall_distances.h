// How far an item is from the nearest walls, as lines and in words.
#pragma once

#include "core/frame.h"
#include "techniques/placement/rules.h"
#include "world/world.h"

namespace diorama {

/// From the middle of one side of the item, level, to the room.
struct WallDistance {
    Side side = Side::left;
    vec3 from{0};
    vec3 to{0};
};

/// From `bounds`, which are in the room frame: the nearer wall along each of its two level axes.
std::vector<WallDistance> nearest_walls(const World& world, const Aabb& bounds,
                                        std::vector<ObjectId> ignored);

void draw_wall_distances(Frame& frame, std::span<const WallDistance> walls, vec3 line_color);
/// Empty where there are none.
std::string walls_text(std::span<const WallDistance> walls);

}  // namespace diorama
