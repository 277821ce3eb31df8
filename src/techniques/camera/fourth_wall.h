// Fades out a whole wall or ceiling when the camera goes behind it, like the missing fourth wall of a stage.
//
// The wall is found by raycasts, so it does not have to be a separate object. It is stored as a rectangle as
// wide as the room, and everything between the eye and that rectangle fades. The side walls, floor and
// ceiling start beyond the rectangle, so they stay visible. Conventions are those of geometry/pose.h.
//
//     step_fourth_walls(settings, state, {.pivot = pivot, .eye = eye}, seconds, cast);
//     for (const FadingWall& each : state.walls)
//         alpha *= 1 - each.strength() * lies_before(each.wall, eye, point);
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

/// Whether `point` lies between the eye and the wall's rectangle.
bool lies_before(const FourthWall& wall, vec3 eye, vec3 point);

struct FadingWall : Yielding {
    FourthWall wall;

    float strength() const { return glm::smoothstep(0.0F, 1.0F, progress); }
};

/// Enough for a camera outside a corner of the room: two walls and the ceiling.
inline constexpr std::size_t most_fourth_walls = 3;

struct FourthWallState {
    SmallVector<FadingWall, most_fourth_walls> walls;
};

struct FourthWallInput {
    vec3 pivot{0};        ///< The start of the boom, inside the character.
    vec3 eye{0};          ///< In the pivot's frame, as if no gate lay between them.
    float hidden = 0;     ///< The fraction of the character that is occluded.
    float level_yaw = 0;  ///< The yaw that the level's walls are aligned to.
    SpaceMap passage;     ///< The combined map of the gates that the pivot has crossed since the last step.
};

void step_fourth_walls(const OcclusionSettings& settings, FourthWallState& state,
                       const FourthWallInput& input, float seconds, const WallCast& cast);

}  // namespace diorama
