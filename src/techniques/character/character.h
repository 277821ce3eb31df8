// A character that walks, trots, runs and jumps: a pure function of settings, state, input and a query.
//
// Conventions are those of geometry/pose.h. Any time step works; keep a step's travel under half a metre
// or so, since the query is asked once for all that lies within its reach.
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
    float speed_smoothing = 10;  ///< Per second.
    float turn_degrees_per_second = 500;
    float pivot_below = 0.9F;  ///< Below this fraction of walking speed it turns at once.

    float gravity = 20;
    float max_fall_speed = 100;
    float jump_height = 0.5F;
    float air_control = 3;  ///< m/s².
    float jump_buffer_seconds = 0.15F;
    float jump_grace_seconds = 0.25F;   ///< Coyote time.
    float jump_repeat_seconds = 0.05F;  ///< On the ground, between one jump and the next.
};

/// For the same character at another size. Its lengths, speeds and accelerations scale, so it keeps its
/// timing.
CharacterSettings scaled(CharacterSettings settings, float scale);

struct CharacterInput {
    vec3 move{0};  ///< Level, in the world. A length of 1 or more is full speed.
    bool run = false;
    bool jump = false;            ///< Pressed since the last step.
    std::optional<float> facing;  ///< Holds its yaw and lets it strafe, for first-person play.
    /// Above 0: more air control, in m/s², and it catches any ledge that it is steered onto.
    float air_aid = 0;
};

enum class Gait { idle, walk, trot, run, jump };

std::string_view name_of(Gait gait);

struct CharacterState {
    vec3 feet{0};
    float yaw = 0;
    vec3 velocity{0};  ///< How it really moves.
    /// How it would move with nothing in its way. On foot: level, and relative to the ground.
    vec3 drive{0};
    vec3 ground_velocity{0};
    bool grounded = false;
    bool jumping = false;  ///< In the air by its own jump.
    Gait gait = Gait::idle;
    float takeoff_rise = 0;  ///< The upward speed of the ground that it jumped from.

    float walked_seconds = 0;
    float press_left = 0;   ///< Seconds for which a press of jump still counts.
    float grace_left = 0;   ///< Seconds for which it can still jump, having left the ground.
    float repeat_left = 0;  ///< Seconds until it may jump again.
};

/// What happened in a step. Triangles are those that the query gave.
struct CharacterStep {
    bool jumped = false;
    bool apex = false;
    std::optional<float> landing_speed;
    float climbed = 0;  ///< The height gained on foot, which a view may want to smooth.
    vec3 carried{0};    ///< The move, and the yaw, that the ground under it gave it.
    float carried_turn = 0;
    std::optional<MoverContact> footing;
    MoverContacts contacts;      ///< What it ran into.
    vec3 attempted_velocity{0};  ///< Its velocity before those contacts stopped it.
};

/// Ends a flight on ground that has this velocity, and gives the speed of the landing.
float touch_down(const CharacterSettings& settings, CharacterState& state, vec3 ground_velocity);

/// All that the capsule could touch in moving up to `reach` in any direction.
using ObstacleQuery = std::function<Obstacles(const Capsule& capsule, float reach)>;

CharacterStep step_character(const CharacterSettings& settings, CharacterState& state,
                             const CharacterInput& input, float seconds, const ObstacleQuery& query);

}  // namespace diorama
