// The whole character controller. Around `step_character` it adds substeps, pushing props, moving platforms,
// gates, depenetration after edits, step smoothing, the first-person view and the animation.
//
// Conventions are those of geometry/pose.h. Any speed works. A step of no time only catches up with changes
// to the world. Every query but `obstacles` can be left unset in a world that lacks what it asks about.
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
    float push_mass = 80;       ///< It pushes loose bodies up to this mass.
    float righting = 6;         ///< Per second, upright after a tilted gate.
    float step_smoothing = 14;  ///< Per second.
    float eye_height = 1.6F;

    /// From the usual height, which the joints are made for.
    float figure_scale() const { return character.shape.height / MoverShape{}.height; }
};

/// For a character that portals have scaled. The functions below take the settings for its first size.
ControllerSettings scaled(ControllerSettings settings, float scale);

struct ControllerInput {
    vec2 move{0};  ///< To the right of the view, and forward.
    bool run = false;
    bool jump = false;  ///< Pressed since the last step.
    vec2 look{0};       ///< Radians a second, to the left and up.
    bool first_person = false;
    bool carrying = false;
    bool world_edited = false;  ///< A solid may have been put where the character is.
    float max_gate_speed = 100;
};

/// The state that a teleport resets.
struct ControllerMotion {
    CharacterState character;
    Sway sway;
    float step_lag = 0;
    bool flung = false;  ///< This flight has been through a gate.
    bool aided = false;  ///< And a gate is not an upright doorway, so `GateAids::air_control` applies.
    vec3 moved_from{0};  ///< Its centre as the last step began.
    Passage passage;     ///< The gates that it has crossed since.

    float view_yaw = 0;  ///< Steering follows it. A third-person camera sets it, and the pitch.
    float view_pitch = 0;
    quat view_roll = no_rotation;  ///< What a tilted gate left over; it dies away.

    Animation animation;
    Animation previous_animation;
    Pose previous_figure;   ///< `figure_pose` one step ago, on the same side of any gate.
    TargetChanges changes;  ///< They add up until the camera takes them.
};

struct ControllerState : ControllerMotion {
    vec2 stick{0};                   ///< `ControllerInput::move` at the last step, for the camera.
    GatePass pass;                   ///< With its scale.
    std::vector<Gate> known_gates;   ///< As the last test for a crossing found them.
    std::vector<Gate> gates_before;  ///< Scratch.
    /// The capsule overlaps a solid after a resize or a teleport, not after an edit. Set until it is clear.
    bool self_wedged = false;
};

/// The caller's own number for a thing; 0 for none.
using BodyKey = ObjectKey;

struct TriangleOwner {
    BodyKey object = 0;
    BodyKey platform = 0;  ///< The moving platform that carries or shoves the object.
    BodyKey body = 0;      ///< The loose body that the object is part of, which has this mass and centre.
    float mass = 0;
    vec3 center{0};
    SpaceMap frame;  ///< From where the triangle was given to where it really is, if that is beyond a gate.
};

/// What a raycast meets. On its way out of a solid the character tries the first three, in order.
enum class Barriers { all_solids, walls, room_walls, fixed_solids };

struct ControllerQueries {
    /// As an `ObstacleQuery`, with platforms where they are after this fraction of the step. It has to heed
    /// the state's `pass`.
    std::function<Obstacles(const Capsule& capsule, float reach, float fraction)> obstacles;
    std::function<TriangleOwner(std::size_t triangle)> owner;  ///< Of one from the latest `obstacles`.
    std::span<const Gate> gates;  ///< Those on platforms are where the latest `obstacles` has the platforms.

    std::function<vec3(BodyKey body, vec3 point)> velocity_at;
    std::function<void(BodyKey body, vec3 impulse, vec3 point)> push;

    /// Of the fastest platform that could touch a character that moves this far; 0 if none could.
    std::function<float(const MoverShape& shape, vec3 feet, float distance)> platform_speed;
    /// Stops a platform at this fraction of the step. It must then be given as still.
    std::function<void(BodyKey platform, float fraction)> hold_platform;
    std::function<bool(BodyKey platform)> is_held;

    std::function<bool(vec3 point)> is_inside;  ///< A capsule can be in a solid, and touch no triangle.
    /// The distance to a barrier, up to `length`, gates aside. Except among `fixed_solids`, a solid that
    /// holds the ray's origin is no barrier. The `intruders`, which an edit has put into the capsule, are no
    /// walls.
    std::function<float(const Ray& ray, float length, Barriers barriers, std::span<const BodyKey> intruders)>
        raycast;
};

struct ControllerEvent {
    enum class Type { jumped, apex, landed, teleported, displaced };

    Type type = Type::jumped;
    SpaceMap map;  ///< `teleported`: the gate's. `displaced`: where it was put, with no motion in between.
};
using ControllerEvents = SmallVector<ControllerEvent, 8>;

ControllerEvents step_controller(const ControllerSettings& settings, ControllerState& state,
                                 const ControllerInput& input, float seconds,
                                 const ControllerQueries& queries);

struct Destination {
    std::optional<vec3> feet;  ///< Unset: it stays, and keeps its motion.
    float yaw = 0;
    float pitch = 0;
    std::optional<vec3> velocity;
};

/// From inside a solid it goes on to the nearest free place.
ControllerEvents teleport_controller(const ControllerSettings& settings, ControllerState& state,
                                     const ControllerInput& input, const Destination& destination,
                                     const ControllerQueries& queries);

/// The mouse's turn, in radians to the left and up. In third person it is only passed on to the camera.
void turn_view(ControllerState& state, vec2 turn, bool first_person);

/// For a third-person camera: what has happened since it last asked, and the way that it now looks.
TargetChanges take_changes(ControllerState& state);
void set_view(ControllerState& state, float yaw, float pitch);

Pose eye_pose(const ControllerSettings& settings, const ControllerState& state);
/// About its centre.
Pose figure_pose(const ControllerSettings& settings, const ControllerState& state);
CameraTarget camera_target(const ControllerSettings& settings, const ControllerState& state);

}  // namespace diorama
