// The boom (spring arm) between a follow camera and its target. It keeps the camera out of walls and follows
// the target through portals. A gate is one direction of a portal pair (see portal/gate.h).
//
// Collision: a sphere that encloses the near plane is cast outward from the pivot. On a hit the boom shortens
// immediately. After a pause it extends again, with damping.
//
// Portals: a boom that passes through a gate bends to stay inside the opening. The more it bends the shorter
// it gets, until the camera has come through too. A rim close to the pivot would swing the end of the boom
// wildly, so near a gate the camera chases that end at a limited speed.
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
    float radius = 0.15F;  ///< Radius of the sphere cast. Enlarged if needed to enclose the near plane.
    /// Rate at which the boom extends again, per second.
    float out_damping = 4;
    /// Pause between shortening and extending again. The boom reverses at most twice in this time.
    float hold_seconds = 1;
    float gate_speed = 9;  ///< Near a gate, how much faster than the pivot the camera may move, in m/s.
    /// Near a gate, how much faster than the shot the camera may turn.
    float gate_turn_degrees_per_second = 240;
};

struct BoomQueries {
    /// Sphere cast, through gates. Returns the distance to the first hit, or `length` if there is none.
    std::function<float(const Ray& ray, float radius, float length)> sweep;
    /// The distance from a point to the nearest surface, up to `limit`.
    std::function<float(vec3 point, float limit)> clearance;
};

struct BoomInput {
    FollowShot shot;
    Lens lens;  ///< The field of view is used only if the shot has none.
    /// If true, the boom shortens to keep the camera out of geometry. This needs both `BoomQueries`.
    bool pull = false;
    bool falling = false;  ///< A falling target soon leaves a gate behind, so a bent boom does not shorten.
    vec3 up = world_up;    ///< The direction that stays up on screen while the boom is bent.
    SpaceMap passage;      ///< The combined map of the gates that the pivot has crossed since the last step.
    /// If above 0, limits how fast the boom's length changes near a gate, in m/s. The camera then also moves
    /// out from behind a gate's wall as the target approaches, so that it can follow without a cut.
    float max_speed = 0;
    vec3 velocity{0};  ///< The target's.
};

struct BoomState {
    bool started = false;  ///< If false, the next step snaps the camera into place.
    vec3 pivot{0};
    vec3 ideal{0};  ///< The shot's camera position at the last step.
    GateTrail trail;
    float length = 0;
    bool chasing = false;    ///< True until the camera has caught up with the end of the boom.
    vec2 bend{0};            ///< The view's yaw and pitch relative to the shot.
    float stay_left = 0;     ///< Seconds until the camera may cross a gate again. Prevents flicker.
    float shortfall = 0;     ///< How much the boom is shortened, as a fraction of its full length.
    float hardest_push = 0;  ///< The largest shortening in one step since the boom last grew.
    float hold_left = 0;
};

struct BoomResult {
    /// In world space. The near distance shrinks if the near plane does not fit at the pivot.
    Camera camera;
    SpaceMap map;  ///< From the pivot's frame to the camera's.
    float length = 0;
    float radius = 0;
};

/// Advances the boom by `seconds`, and returns the final camera.
BoomResult step_boom(const BoomSettings& settings, BoomState& state, const BoomInput& input,
                     std::span<const Gate> gates, const BoomQueries& queries, float seconds);

/// How far the camera may be behind the plane of an opening while the target is in front, at `pivot`.
/// Negative when the target is close to the opening: the camera must then be in front too.
float depth_allowed_behind(const Opening& opening, vec3 pivot, vec3 velocity);

/// The radius of the smallest sphere around the eye that encloses the near plane.
float lens_radius(const Lens& lens);

}  // namespace diorama
