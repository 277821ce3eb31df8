// Game levels drawn from a seed, in metres with +Y up, and wound anticlockwise as an engine needs them.
#pragma once

#include <functional>

#include "support/room_builder.h"

namespace diorama::test {

struct RandomLevel {
    RoomMesh mesh;
    /// Whether a player is meant to stand there. It goes by the plan that the mesh was made from.
    std::function<bool(vec3 feet)> is_playable;
};

/// Rooms of many heights, joined by corridors with stairs, in one skin on Quake's grid.
RandomLevel random_dungeon(unsigned seed);
/// The same with no roof and with pillars, afloat in an editor's bounding cube, which is its first 12
/// triangles.
RandomLevel random_arena(unsigned seed);
/// Hills of 80 to 900 m with solid blocks on them. Every other one lies over a flat base.
RandomLevel random_terrain(unsigned seed);
/// Flights of stairs that wind up round a solid core, several times as high as it is wide.
RandomLevel random_tower(unsigned seed);

}  // namespace diorama::test
