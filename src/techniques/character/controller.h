// The complete kinematic character controller. On top of `step_character` it adds substeps, pushing props,
// moving platforms, portals, depenetration after edits, step smoothing, a first-person view and animation.
//
// Conventions are those of geometry/pose.h. Any speed works. A step of 0 seconds only reacts to changes in
// the world. Only the `obstacles` query is required; set the others if your world has those features.
//
//     teleport_controller(settings, state, {}, {.feet = spawn}, queries);
//     step_controller(settings, state, {.move = stick, .jump = pressed}, seconds, queries);
//     draw(figure_pose(settings, state), pose_joints(state.animation));
#pragma once

#include "techniques/camera/target.h"
#include "techniques/character/animation.h"
#include "techniques/character/gate_travel.h"

namespace diorama {

struct ControllerSettings {
    CharacterSettings character;
    GateAids aids;
    AnimationRates animation;
    float push_mass = 80;       ///< The heaviest dynamic body that the character can push, in kilograms.
    float righting = 6;         ///< Rate at which the figure returns upright after a tilted gate, per second.
    float step_smoothing = 14;  ///< Rate at which the view catches up after a stair step, per second.
    float eye_height = 1.6F;

    /// The scale to draw the animated figure at, relative to the default height.
    float figure_scale() const { return character.shape.height / MoverShape{}.height; }
};

/// The settings for a character that portals have resized. Pass the unscaled settings to the functions below.
ControllerSettings scaled(ControllerSettings settings, float scale);

struct ControllerInput {
    vec2 move{0};  ///< Movement input relative to the view: X is right, Y is forward.
    bool run = false;
    bool jump = false;  ///< Pressed since the last step.
    vec2 look{0};       ///< Radians a second, to the left and up.
    bool first_person = false;
    bool carrying = false;
    bool world_edited = false;  ///< Set this if a solid may have been placed on the character.
    float max_gate_speed = 100;
};

/// The state that a teleport resets.
struct ControllerMotion {
    CharacterState character;
    Sway sway;
    float step_lag = 0;
    bool flung = false;  ///< The character has passed through a gate since it was last on the ground.
    /// One of those gates was not an upright doorway, so `GateAids::air_control` applies.
    bool aided = false;
    vec3 moved_from{0};  ///< The capsule's centre at the start of the last step.
    Passage passage;     ///< The gates crossed during the last step.

    /// Movement is relative to this yaw. A third-person camera sets it and `view_pitch`.
    float view_yaw = 0;
    float view_pitch = 0;
    quat view_roll = no_rotation;  ///< Roll left over from a tilted gate. It decays to none.

    Animation animation;
    Animation previous_animation;
    Pose previous_figure;   ///< `figure_pose` one step ago, on the same side of any gate.
    TargetChanges changes;  ///< Accumulates until the camera calls `take_changes`.
};

struct ControllerState : ControllerMotion {
    vec2 stick{0};                   ///< `ControllerInput::move` at the last step, for the camera.
    GatePass pass;                   ///< The character's current scale, and which gates are open to it.
    std::vector<Gate> known_gates;   ///< The gates as they were at the last crossing test.
    std::vector<Gate> gates_before;  ///< Scratch buffer.
    /// True while the capsule overlaps a solid because of a resize or a teleport, as opposed to a level edit.
    bool self_wedged = false;
};

/// Your own id for an object. 0 means none.
using BodyKey = ObjectKey;

struct TriangleOwner {
    BodyKey object = 0;
    BodyKey platform = 0;  ///< The moving platform that carries or shoves the object.
    /// The dynamic body that the object is part of. `mass` and `center` describe that body.
    BodyKey body = 0;
    float mass = 0;
    vec3 center{0};
    SpaceMap frame;  ///< For a triangle beyond a gate: the map from its reported position to its real one.
};

/// What `ControllerQueries::raycast` can hit. Depenetration first looks for a way out that crosses no solid,
/// then one that crosses no wall, then one that crosses none of the room's own walls.
enum class Barriers { all_solids, walls, room_walls, fixed_solids };

struct ControllerQueries {
    /// Like `ObstacleQuery`, with platforms at their positions after `fraction` of the step. It must respect
    /// `ControllerState::pass`.
    std::function<Obstacles(const Capsule& capsule, float reach, float fraction)> obstacles;
    /// Describes a triangle from the latest call to `obstacles`.
    std::function<TriangleOwner(std::size_t triangle)> owner;
    /// Gates on platforms must move with the platforms at each call to `obstacles`.
    std::span<const Gate> gates;

    std::function<vec3(BodyKey body, vec3 point)> velocity_at;
    std::function<void(BodyKey body, vec3 impulse, vec3 point)> push;

    /// The speed of the fastest platform that could touch a character moving `distance`, or 0 if none could.
    /// If you set this query, also set `owner`, `hold_platform` and `is_held`.
    std::function<float(const MoverShape& shape, vec3 feet, float distance)> platform_speed;
    /// Stops a platform at `fraction` of the step. Later queries must report the platform as stationary.
    std::function<void(BodyKey platform, float fraction)> hold_platform;
    std::function<bool(BodyKey platform)> is_held;

    /// Whether a point is inside a solid. A capsule can be inside one without touching any triangle.
    std::function<bool(vec3 point)> is_inside;
    /// The distance to the first barrier, or `length` if there is none. Ignores gates. Unless `barriers` is
    /// `fixed_solids`, skip any solid that contains the ray's origin. `intruders` are objects that an edit
    /// has placed on the capsule; do not count them as walls.
    std::function<float(const Ray& ray, float length, Barriers barriers, std::span<const BodyKey> intruders)>
        raycast;
};

struct ControllerEvent {
    enum class Type { jumped, apex, landed, teleported, displaced };

    Type type = Type::jumped;
    /// For `teleported`, the gate's map. For `displaced`, the pose that the character was moved to.
    SpaceMap map;
};
using ControllerEvents = SmallVector<ControllerEvent, 8>;

/// Moves the character by one step of `seconds`, and returns the events of that step.
ControllerEvents step_controller(const ControllerSettings& settings, ControllerState& state,
                                 const ControllerInput& input, float seconds,
                                 const ControllerQueries& queries);

struct Destination {
    std::optional<vec3> feet;  ///< If unset, the character stays in place and keeps its velocity.
    float yaw = 0;
    float pitch = 0;
    std::optional<vec3> velocity;
};

/// Teleports the character. If the destination is inside a solid, moves it to the nearest free position.
ControllerEvents teleport_controller(const ControllerSettings& settings, ControllerState& state,
                                     const ControllerInput& input, const Destination& destination,
                                     const ControllerQueries& queries);

/// Applies mouse look, in radians to the left and up. In third person the turn is only passed to the camera.
void turn_view(ControllerState& state, vec2 turn, bool first_person);

/// For a third-person camera: `take_changes` returns and clears the changes since the last call, and
/// `set_view` tells the controller which way the camera now looks.
TargetChanges take_changes(ControllerState& state);
void set_view(ControllerState& state, float yaw, float pitch);

Pose eye_pose(const ControllerSettings& settings, const ControllerState& state);
/// The pose to draw the figure at. Its origin is the capsule's centre.
Pose figure_pose(const ControllerSettings& settings, const ControllerState& state);
CameraTarget camera_target(const ControllerSettings& settings, const ControllerState& state);

}  // namespace diorama
