// The spring arm between a follow camera and its target. It keeps the lens out of walls, and trails through
// gates.
//
// Pulling in: a sphere that holds the near plane is swept out from the pivot. The boom shortens at once,
// and grows again with damping after a pause.
//
// Gates: once the boom passes through a gate it bends to stay within the opening. The more it has to bend
// the shorter it gets, until the camera has come through too. A rim near the pivot is a lever that would
// fling the boom's end about, so near a gate the camera only chases that end, at a limited speed.
//
// Conventions are those of geometry/pose.h. Damping is a rate per second. With no portals, `gates` is empty.
//
//     const BoomInput input{.shot = follow_shot(follow, target), .pull = true};
//     const BoomResult boom = step_boom(settings, state, input, gates, queries, seconds);
#pragma once

#include <functional>

#include "techniques/camera/follow_camera.h"
#include "techniques/camera/gate_trail.h"
#include "techniques/geometry/camera.h"

namespace diorama {

struct BoomSettings {
    float radius = 0.15F;  ///< Of the swept sphere; more where the near plane needs it.
    float out_damping = 4;
    float hold_seconds = 1;  ///< From turning inward to going out again: at most two reversals in this time.
    float gate_speed = 9;    ///< Near a gate, how much faster than the pivot the camera may go.
    float gate_turn_degrees_per_second = 240;  ///< Likewise, how much faster it may turn than the shot.
};

struct BoomQueries {
    /// How far a sphere can go along a ray, through gates, up to `length`.
    std::function<float(const Ray& ray, float radius, float length)> sweep;
    /// The distance from a point to the nearest surface, up to `limit`.
    std::function<float(vec3 point, float limit)> clearance;
};

struct BoomInput {
    FollowShot shot;
    Lens lens;  ///< Its field of view counts only if the shot has none.
    bool pull = false;
    bool falling = false;  ///< The target will not stay near a gate, so the camera need not hurry after it.
    vec3 up = world_up;    ///< A bent boom keeps the horizon level with this.
    SpaceMap passage;      ///< Through the gates that the pivot has crossed since the last step.
    /// Above 0, the length changes no faster than this near a gate, and the lens comes out from behind a
    /// gate's wall as the target nears the gate, so that following it through is no cut.
    float max_speed = 0;
    vec3 velocity{0};  ///< The target's.
};

struct BoomState {
    bool started = false;  ///< A fresh state makes a cut.
    vec3 pivot{0};
    vec3 ideal{0};  ///< Where the shot had the camera.
    GateTrail trail;
    float length = 0;
    bool chasing = false;  ///< The eye has yet to reach the boom's end.
    vec2 bend{0};          ///< The view's turn from the shot's, to the left and up.
    float stay_left = 0;   ///< Seconds until a camera that has passed a gate may pass back, against flicker.
    float shortfall = 0;   ///< How much the boom is shortened, as a fraction of its full length.
    float hardest_push = 0;  ///< The largest shortening in one step since the boom last grew.
    float hold_left = 0;
};

struct BoomResult {
    Camera camera;  ///< In the world. Its near plane is pulled in if it does not fit at the pivot.
    SpaceMap map;   ///< From the pivot's frame to the camera's.
    float length = 0;
    float radius = 0;
};

BoomResult step_boom(const BoomSettings& settings, BoomState& state, const BoomInput& input,
                     std::span<const Gate> gates, const BoomQueries& queries, float seconds);

/// How far a lens may be behind the plane of an opening, with its target in front at `pivot`. Below 0 near
/// it.
float depth_allowed_behind(const Opening& opening, vec3 pivot, vec3 velocity);

/// The least sphere about the eye that holds the near plane.
float lens_radius(const Lens& lens);

}  // namespace diorama
