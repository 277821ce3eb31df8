// Kinematic character movement (walk, trot, run and jump) as a pure function of settings, state, input and a
// collision query.
//
// Conventions are those of geometry/pose.h. Any time step works, but keep the travel per step under about
// half a metre, because a single query fetches everything within reach of the step.
//
//     CharacterState state{.feet = spawn};
//     step_character(settings, state, {.move = stick_in_world, .jump = pressed}, seconds,
//                    [&](const Capsule&, float /*reach*/) { return Obstacles{triangles}; });
#pragma once

#include <string_view>

#include "techniques/character/capsule_mover.h"

namespace diorama {

struct CharacterSettings {
    MoverShape shape;

    float walk_speed = 2;
    float trot_speed = 4;
    float run_speed = 6;
    float trot_after_seconds = 3;
    float speed_smoothing = 10;  ///< Rate at which the speed approaches its target, per second.
    float turn_degrees_per_second = 500;
    float pivot_below = 0.9F;  ///< Below this fraction of `walk_speed`, the character turns instantly.

    float gravity = 20;
    float max_fall_speed = 100;
    float jump_height = 0.5F;
    float air_control = 3;  ///< Steering acceleration in the air, in m/s².
    float jump_buffer_seconds = 0.15F;
    float jump_grace_seconds = 0.25F;   ///< Coyote time.
    float jump_repeat_seconds = 0.05F;  ///< The minimum time on the ground between two jumps.
};

/// The settings for the same character at another size. Lengths, speeds and accelerations are scaled, so
/// timings stay the same.
CharacterSettings scaled(CharacterSettings settings, float scale);

struct CharacterInput {
    vec3 move{0};  ///< Horizontal, in world space. A length of 1 or more is full speed.
    bool run = false;
    bool jump = false;            ///< Pressed since the last step.
    std::optional<float> facing;  ///< If set, the character holds this yaw and strafes, as in first person.
    /// Extra air control, in m/s². If above 0, the character also catches any ledge that it is steered onto.
    float air_aid = 0;
};

enum class Gait { idle, walk, trot, run, jump };

std::string_view name_of(Gait gait);

struct CharacterState {
    vec3 feet{0};
    float yaw = 0;
    vec3 velocity{0};  ///< The actual velocity, after collisions.
    /// The velocity before collisions. On the ground it is horizontal and relative to the ground.
    vec3 drive{0};
    vec3 ground_velocity{0};
    bool grounded = false;
    bool jumping = false;  ///< Airborne because of a jump, as opposed to a fall.
    Gait gait = Gait::idle;
    float takeoff_rise = 0;  ///< The upward speed of the ground at the moment of the jump.

    float walked_seconds = 0;
    float press_left = 0;   ///< Seconds left in the jump buffer.
    float grace_left = 0;   ///< Seconds of coyote time left.
    float repeat_left = 0;  ///< Seconds until the next jump is allowed.
};

/// What happened during a step. Triangle indices refer to the obstacles that the query returned.
struct CharacterStep {
    bool jumped = false;
    bool apex = false;
    std::optional<float> landing_speed;
    float climbed = 0;  ///< The height gained on foot, for step smoothing.
    vec3 carried{0};    ///< The displacement caused by moving ground. `carried_turn` is the yaw.
    float carried_turn = 0;
    std::optional<MoverContact> footing;
    MoverContacts contacts;      ///< The obstacles that the character hit.
    vec3 attempted_velocity{0};  ///< The velocity before those contacts.
};

/// Lands the character on ground that moves at `ground_velocity`. Returns the impact speed.
float touch_down(const CharacterSettings& settings, CharacterState& state, vec3 ground_velocity);

/// Returns everything that the capsule could touch if it moved up to `reach` in any direction.
using ObstacleQuery = std::function<Obstacles(const Capsule& capsule, float reach)>;

/// Moves the character by one step of `seconds`.
CharacterStep step_character(const CharacterSettings& settings, CharacterState& state,
                             const CharacterInput& input, float seconds, const ObstacleQuery& query);

}  // namespace diorama
