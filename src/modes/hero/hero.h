// The character, which is there while any mode needs it. It is no mode itself, so modes may include it.
#pragma once

#include "modes/hero/player_settings.h"
#include "modes/mode.h"
#include "techniques/character/gate_travel.h"

namespace diorama {

inline constexpr std::string_view hero_name = "hero";

/// Whether it is part of a body in the hero's hands, which stops neither the hero, its shots nor its camera.
inline bool is_carried(const World& world, const Object& object) {
    return object.body && world[object.body].carried;
}

/// What has happened to the hero since whoever drives the camera last asked.
struct HeroChanges {
    bool cut = false;     ///< It was put somewhere, so nothing should be smoothed.
    Pose passage;         ///< Through the gates that it crossed.
    float gate_turn = 0;  ///< The yaw that they gave it.
    float turned = 0;     ///< The yaw of its own turns.
    float climbed = 0;    ///< Gates aside.
    vec2 look{0};         ///< The player's turn of the view, to the left and up.
};

/// The hero's move in this tick.
struct HeroTravel {
    vec3 from{0};     ///< Its centre, on the side where it began.
    Passage passage;  ///< The gates that it crossed.
};

class Hero {
public:
    explicit Hero(Stage& stage);
    ~Hero();

    /// Its parameters (`hero.*`, `input.*`), and the commands `input` and `look`, which are refused while it
    /// is absent.
    void declare(Controls& controls);
    const PlayerSettings& player() const;

    /// Adds the object `hero` at the spawn point. If no mode has the camera, the hero's eyes take it.
    void enter();
    void leave();
    bool present() const { return static_cast<bool>(id()); }
    ObjectId id() const;

    /// `move hero`. What is left out stays, but a new position ends its motion. From inside a solid it goes
    /// on to the nearest free place.
    void relocate(std::optional<vec3> feet, std::optional<quat> rotation, std::optional<vec3> velocity);

    /// One tick of steering, collisions and gate crossings, before the physics.
    void move();
    /// After the physics, and after commands: updates the game camera where its driver is `eyes`.
    void update_eyes();
    /// After a command: takes on a new size, and gets clear of any solid that it is now in.
    void after_command();

    /// From its eyes, in its own frame even where they are past a gate. In third person the direction is
    /// the way that the player looks.
    Ray gaze() const;
    vec3 center() const;
    vec3 velocity() const;
    const HeroTravel& travel() const;
    /// Sets its arms to hold something.
    void set_carrying(bool carrying);

    // For a mode that has taken the camera.

    HeroChanges take_changes();
    /// The sum of what has been taken since this was last asked, for a camera that only watches.
    HeroChanges take_past_changes();
    /// The way that the player looks, in the hero's frame: steering and `gaze` follow it.
    void set_view(float yaw, float pitch);
    float view_yaw() const;
    const CharacterState& character() const;
    const MoverShape& shape() const;
    const Sway& sway() const;
    /// How far a view of it should trail its height, so that steps and rough ground do not shake it.
    float step_lag() const;
    /// How it is steered: to the right of the view, and forward.
    vec2 stick() const;
    /// What its figure occupies.
    Capsule body() const;
    /// From its centre to a point of its figure, through any gate between them and short of any wall.
    Trace reach_out(vec3 point, float radius) const;
    /// Ends the mode's hold on the camera.
    void take_camera_back();

    void draw(Frame& frame, const DrawContext& context) const;
    /// Adds `grounded` and `gait` to the answer of `state hero`.
    void describe(Json& state) const;
    void hash(Hasher& hasher) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace diorama
