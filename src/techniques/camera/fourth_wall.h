// Fades out, as a whole, a wall or a ceiling that a camera has gone behind, as a stage leaves out its fourth
// wall.
//
// The wall is found by raycasts, so it need be no object of its own. It is a rectangle as wide as the room,
// and what lies between the eye and that rectangle is not drawn. The side walls, the floor and the ceiling
// begin beyond it, so they stay. Conventions are those of geometry/pose.h.
//
//     step_fourth_walls(settings, state, {.pivot = pivot, .eye = eye}, seconds, cast);
//     for (const FadingWall& each : state.walls) alpha *= 1 - each.strength() * lies_before(each.wall, eye,
//     point);
#pragma once

#include "techniques/camera/occlusion.h"
#include "techniques/camera/wall_cast.h"
#include "techniques/geometry/detail/small_vector.h"

namespace diorama {

/// A rectangle in the XY plane of `pose`, whose +Z leads into the room.
struct FourthWall {
    Pose pose;
    vec2 low{0};
    vec2 high{0};
};

inline FourthWall operator*(const SpaceMap& map, const FourthWall& wall) {
    return {map * wall.pose, wall.low * map.scale, wall.high * map.scale};
}

/// Whether the line from the eye goes on from this point through the rectangle.
bool lies_before(const FourthWall& wall, vec3 eye, vec3 point);

struct FadingWall : Yielding {
    FourthWall wall;

    float strength() const { return glm::smoothstep(0.0F, 1.0F, progress); }
};

/// Two walls and a ceiling, for a lens beyond a corner.
inline constexpr std::size_t most_fourth_walls = 3;

struct FourthWallState {
    SmallVector<FadingWall, most_fourth_walls> walls;
};

struct FourthWallInput {
    vec3 pivot{0};        ///< Inside the character.
    vec3 eye{0};          ///< In the same frame, as if no gate lay between.
    float hidden = 0;     ///< The fraction of the character that something hides.
    float level_yaw = 0;  ///< The direction of the level's walls.
    SpaceMap passage;     ///< Through the gates that the pivot has crossed since the last step.
};

void step_fourth_walls(const OcclusionSettings& settings, FourthWallState& state,
                       const FourthWallInput& input, float seconds, const WallCast& cast);

}  // namespace diorama
