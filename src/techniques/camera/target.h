// What a camera needs to know of the character that it follows. character/controller.h fills both structs; a
// game with a character of its own does so itself. Conventions are those of geometry/pose.h.
//
//     const CameraTarget target{.feet = feet, .center = feet + world_up * 0.9F, .yaw = yaw};
#pragma once

#include "techniques/geometry/space_map.h"

namespace diorama {

struct CameraTarget {
    vec3 feet{0};
    vec3 center{0};
    float height = 1.75F;
    float yaw = 0;
    vec3 velocity{0};
    bool grounded = true;
    bool jumping = false;
    float step_lag = 0;  ///< How far the view trails the feet's height, so that steps do not shake it.
    Pose sway;           ///< From the upright capsule to where the character is drawn.
    float scale = 1;  ///< What portals have made of its size, `height` included. The camera scales with it.
};

/// What has happened to the character since the camera's last step.
struct TargetChanges {
    bool cut = false;     ///< It was teleported, so nothing should be smoothed.
    SpaceMap passage;     ///< Through the gates that it crossed.
    float gate_turn = 0;  ///< The yaw that those gates gave it.
    float turned = 0;     ///< The yaw of its own turns.
    float climbed = 0;    ///< The height that it gained, without gate crossings.
    vec2 look{0};         ///< The player's turn of the view, to the left and up.
};

}  // namespace diorama
