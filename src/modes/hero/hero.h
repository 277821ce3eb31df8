// The player character: character/controller.h as an object of the world. It exists while any mode needs it.
// It is not a mode itself, so modes may include this header.
#pragma once

#include "modes/hero/look/hero_look.h"
#include "modes/mode.h"
#include "physics/character_queries.h"
#include "world/world_character_scene.h"

namespace diorama {

inline constexpr std::string_view hero_name = "hero";

enum class Move { forward, back, left, right, jump, run };

/// The keys that can be bound to a `Move`, named by their positions on a US keyboard.
inline constexpr std::array<std::string_view, 34> bindable_keys{
    "W", "S", "A", "D", "Space", "Shift", "Up", "Down", "Left", "Right", "Enter", ",",
    "B", "C", "E", "F", "G",     "H",     "I",  "J",    "K",    "L",     "M",     "N",
    "O", "P", "Q", "R", "T",     "U",     "V",  "X",    "Y",    "Z"};

/// The `input.*` parameters, which turn keys, mouse and gamepad into the `input` and `look` commands.
struct PlayerSettings {
    float sensitivity = 1;
    bool invert_y = false;
    float pointer_dead_zone = 10;  ///< Pixels.
    float stick_dead_zone = 0.2F;
    float stick_degrees_per_second = 180;
    std::array<int, 6> keys{0, 1, 2, 3, 4, 5};  ///< For each `Move`, an index into `bindable_keys`.

    std::string_view key(Move move) const {
        return bindable_keys.at(keys.at(static_cast<std::size_t>(move)));
    }
};

struct HeroSettings : ControllerSettings {
    PlayerSettings player;
    float fov_degrees = 70;
};

void declare_hero_parameters(ParameterTable& table, HeroSettings& settings);

struct HeroState : ControllerState {
    ControllerInput input;  ///< Set by the `input` command. `jump` is latched until a tick consumes it.
    bool jump_held = false;
    bool only_steered = false;      ///< The last command was `input` or `look`, so it added no obstacle.
    TargetChanges past_changes;     ///< Accumulates the changes that the game camera has consumed.
    std::vector<ObjectId> waiting;  ///< The platforms that the character blocked in the last tick.
    ClipClocks clocks;
    ClipClocks previous_clocks;
};
static_assert(std::copyable<HeroState>);

struct HeroStatus {
    bool grounded = false;
    Gait gait = Gait::idle;
};

class Hero {
public:
    explicit Hero(Stage& stage) : stage_(stage), scene_(stage.world) {}

    /// Declares the `hero.*` and `input.*` parameters, and the `input` and `look` commands.
    void declare(Controls& controls);

    /// Adds the object `hero` at the spawn point. The camera becomes first person unless a mode controls it.
    void enter();
    void leave();
    bool present() const { return object() != nullptr; }
    ObjectId id() const { return present() ? object()->id : ObjectId{}; }

    /// Implements `move hero`. Omitted values stay the same, except that a new position stops the motion.
    void relocate(std::optional<vec3> feet, std::optional<quat> rotation, std::optional<vec3> velocity);
    /// One tick of steering, collisions and gate crossings, before the physics.
    void move();
    /// Updates the game camera if it is first person. Call after the physics and after commands.
    void update_eyes();
    /// Applies any new size, and depenetrates the character from solids.
    void after_command();
    /// Applies the stage's choice of character model, even while the hero is absent.
    void update_look(bool read_again = false) { look_.update(stage_.character, stage_.sources, read_again); }
    const HeroLook& look() const { return look_; }

    /// Turns the arms' carrying pose on or off.
    void set_carrying(bool carrying) { state_.input.carrying = carrying; }

    const HeroState& state() const { return state_; }
    HeroStatus status() const { return {character().grounded, character().gait}; }
    /// The settings before any scaling by portals.
    const ControllerSettings& settings() const { return settings_; }
    const PlayerSettings& player() const { return settings_.player; }
    /// The total scaling by portals.
    float scale() const { return state_.pass.scale; }
    MoverShape shape() const { return scaled(settings_.character, scale()).shape; }
    const CharacterState& character() const { return state_.character; }
    CameraTarget target() const { return camera_target(settings_, state_); }
    vec3 center() const { return shape().center(character().feet); }
    vec3 velocity() const { return character().velocity; }
    vec2 stick() const { return state_.input.move; }
    /// The capsule that the drawn figure occupies.
    Capsule body() const { return state_.sway.around(center()) * shape().at(character().feet); }
    /// The player's view ray from the eyes. It stays in the hero's space even if the eyes are past a gate.
    Ray gaze() const;

    // For a mode that controls the camera.

    TargetChanges take_changes();
    /// Returns and clears the changes that the game camera has consumed. For a passive second camera.
    TargetChanges take_past_changes() { return std::exchange(state_.past_changes, {}); }
    /// Sets the player's look direction, in the hero's space. Steering and `gaze` follow it.
    void set_view(float yaw, float pitch) { diorama::set_view(state_, yaw, pitch); }
    /// Takes the camera back from the mode that controls it.
    void take_camera_back();

    void draw(Frame& frame, const DrawContext& context) const;
    /// Adds the hero's status to the answer of `state hero`.
    void describe(Json& state) const;
    void hash(Hasher& hasher) const;

    /// The hero's state, excluding its parameters and its world object.
    struct Snapshot {
        HeroState state;
        HeroLook look;
    };
    Snapshot snapshot() const;
    void restore(const Snapshot& snapshot);

private:
    const Object* object() const { return stage_.world.find(hero_name); }
    vec3 size() const { return {2 * shape().radius, shape().height, 2 * shape().radius}; }
    bool first_person() const { return stage_.camera.driver != GameCamera::Driver::mode; }
    ControllerInput input_now(bool world_edited = false) const;
    ControllerQueries queries();
    void teleport(const Destination& destination);
    void apply(const ControllerEvents& events);
    void log_waiting_platforms();
    /// Takes the camera back from the `camera` command.
    void resume_first_person();

    Stage& stage_;
    HeroSettings settings_;
    HeroState state_;
    HeroLook look_;
    WorldCharacterScene scene_;
    CharacterQueries queries_{scene_};
};

}  // namespace diorama
