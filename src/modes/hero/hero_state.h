// The hero's insides, shared by the files of this folder.
#pragma once

#include "modes/hero/camera_track.h"
#include "modes/hero/hero.h"
#include "techniques/character/animation.h"
#include "world/vicinity.h"

namespace diorama {

struct HeroSettings {
    CharacterSettings character;
    GateAids aids;
    AnimationRates animation;
    PlayerSettings player;
    float push_mass = 80;
    float righting = 6;
    float step_smoothing = 14;
    float eye_height = 1.6F;
    float fov_degrees = 70;
};

/// As `input` left it.
struct HeldInput {
    vec2 move{0};
    bool run = false;
    bool jump = false;
    bool jump_pressed = false;  ///< Latched until a tick takes it.
    vec2 look{0};               ///< Radians a second.
};

/// All that starts afresh when it is put somewhere.
struct HeroMotion {
    CharacterState character;
    HeroTravel travel;
    Sway sway;
    float step_lag = 0;
    bool flung = false;  ///< This flight has been through a gate.
    bool aided = false;  ///< And through one that is no doorway.

    float view_yaw = 0;
    float view_pitch = 0;
    quat view_roll = no_rotation;  ///< What a tilted gate left over; it dies away.

    Animation animation;
    Animation previous_animation;
    Pose previous_figure;  ///< About its centre, one tick ago, on the same side of any gate.
};

struct Hero::State : HeroMotion {
    explicit State(Stage& on) : stage(on) {}

    Stage& stage;
    HeroSettings settings;
    HeldInput input;
    bool carrying = false;
    HeroChanges changes;
    HeroChanges past_changes;
    CameraTrack eyes;
    std::vector<Gate> known_gates;
    Vicinity near;
    bool only_steered = false;  ///< The last command was `input` or `look`, which put nothing in its way.
    /// Its own new size or place made it overlap, and no edit of the scene did. Lasts until it is clear.
    bool self_wedged = false;
    PlatformLead lead;              ///< The time in this tick at which `obstacles_near` shows platforms.
    std::vector<ObjectId> waiting;  ///< The platforms that waited for it in the last tick.
    /// In this tick: each loose body near it that a platform shoves toward it, and that platform.
    std::vector<std::pair<ObjectId, const Object*>> shoved;
    Surroundings scratch;

    const Object* object() const { return stage.world.find(hero_name); }
    const MoverShape& shape() const { return settings.character.shape; }
    vec3 center() const { return shape().center(character.feet); }
    vec3 size() const { return {2 * shape().radius, shape().height, 2 * shape().radius}; }
    float figure_scale() const { return shape().height / MoverShape{}.height; }
    bool first_person() const { return stage.camera.driver != GameCamera::Driver::mode; }
    bool steered() const { return glm::length(input.move) > 1e-3F; }
    Pose pose() const { return {character.feet, yaw_pitch_roll(character.yaw)}; }

    // hero_motion.cpp
    Obstacles obstacles_near(const Capsule& capsule, float reach);
    void restart(vec3 feet, float yaw);
    void launch(vec3 velocity);
    void publish_velocity() const;
    void take_size();
    void find_ground();
    /// Those that it can pass.
    std::span<const Gate> gates() const;
    /// A command may have put it more than halfway through a gate, or inside a solid.
    void finish_placing();
    void push_props(const MoverContacts& contacts, vec3 velocity, float seconds);
    void follow_trip(const GateTrip& trip);
    /// One of the equal parts of a tick.
    void advance(int part, int parts);
    void tick();

    // hero_clearance.cpp
    void leave_closed_gates();
    /// Moves it to the nearest free place if it is in a solid, and gives that move.
    vec3 get_clear();
    /// The same, and it is seen to slide there.
    void slide_clear();
    /// Sets `lead` and `shoved` for a tick in which it goes this far.
    void find_platforms(float distance);
    /// The platform that moves or shoves an object in this tick, if any does.
    const Object* driver_of(const Object& object) const;
    /// Lets platforms move on to this fraction of the tick. They push it, or wait.
    void meet_platforms(CharacterStep& step, float to, float seconds);
    /// Logs those that have begun to wait, and clears `lead` and `shoved`.
    void finish_with_platforms();

    // hero_view.cpp
    /// Takes the camera back from the `camera` command.
    void resume_first_person();
    void turn_view(vec2 turn);
    void carry_view(const GateTrip& trip);
    Pose eye_pose() const;
    /// About its centre.
    Pose figure_pose() const;
};

void declare_hero_parameters(ParameterTable& table, HeroSettings& settings);

}  // namespace diorama
