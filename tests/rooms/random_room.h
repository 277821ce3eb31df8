// Single rooms in the many styles that people model them in, drawn from a seed.
#pragma once

#include "support/room_builder.h"

namespace diorama::test {

/// In metres, with +Y up and its floor at y = 0.
struct RandomRoom {
    RoomMesh mesh;
    std::vector<vec2> outline;  ///< Of its floor, in X and Z.
    std::string style;          ///< In words, for a test's message.
    bool open = false;          ///< It lacks its ceiling or a wall.

    bool holds(vec3 point) const;
};

RandomRoom random_room(unsigned seed);

}  // namespace diorama::test
