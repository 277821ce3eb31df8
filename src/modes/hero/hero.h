// The character, which is there while any mode needs it: character/controller.h as an object of the world.
// It is no mode itself, so modes may include it.
#pragma once

#include "modes/hero/look/hero_look.h"
#include "modes/mode.h"
#include "physics/character_queries.h"
#include "world/world_character_scene.h"

namespace diorama {

inline constexpr std::string_view hero_name = "hero";

enum class Move { forward, back, left, right, jump, run };

/// The keys that a move can be given, by their places on a US keyboard.
inline constexpr std::array<std::string_view, 34> bindable_keys{
    "W", "S", "A", "D", "Space", "Shift", "Up", "Down", "Left", "Right", "Enter", ",",
    "B", "C", "E", "F", "G",     "H",     "I",  "J",    "K",    "L",     "M",     "N",
    "O", "P", "Q", "R", "T",     "U",     "V",  "X",    "Y",    "Z"};

/// How a player's keys, mouse and gamepad become the commands `input` and `look`: parameters `input.*`.
struct PlayerSettings {
    float sensitivity = 1;
    bool invert_y = false;
    float pointer_dead_zone = 10;  ///< Pixels.
    float stick_dead_zone = 0.2F;
    float stick_degrees_per_second = 180;
    std::array<int, 6> keys{0, 1, 2, 3, 4, 5};  ///< For each `Move`, which of `bindable_keys`.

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
    ControllerInput input;  ///< As the `input` command left it. Its `jump` is latched until a tick takes it.
    bool jump_held = false;
    bool only_steered = false;      ///< The last command was `input` or `look`, which put nothing in its way.
    TargetChanges past_changes;     ///< The sum of those that the game camera has taken.
    std::vector<ObjectId> waiting;  ///< The platforms that waited for it in the last tick.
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

    /// Its parameters (`hero.*`, `input.*`), and the commands `input` and `look`.
    void declare(Controls& controls);

    /// Adds the object `hero` at the spawn point. If no mode has the camera, the hero's eyes take it.
    void enter();
    void leave();
    bool present() const { return object() != nullptr; }
    ObjectId id() const { return present() ? object()->id : ObjectId{}; }

    /// `move hero`. What is left out stays, but a new position ends its motion.
    void relocate(std::optional<vec3> feet, std::optional<quat> rotation, std::optional<vec3> velocity);
    /// One tick of steering, collisions and gate crossings, before the physics.
    void move();
    /// After the physics, and after commands: updates the game camera where its driver is `eyes`.
    void update_eyes();
    /// Takes on a new size, and gets clear of any solid that it is now in.
    void after_command();
    /// Takes on the stage's choice of character, whether it is present or not.
    void update_look(bool read_again = false) { look_.update(stage_.character, stage_.sources, read_again); }
    const HeroLook& look() const { return look_; }

    /// Sets its arms to hold something.
    void set_carrying(bool carrying) { state_.input.carrying = carrying; }

    const HeroState& state() const { return state_; }
    HeroStatus status() const { return {character().grounded, character().gait}; }
    /// For its first size.
    const ControllerSettings& settings() const { return settings_; }
    const PlayerSettings& player() const { return settings_.player; }
    /// What portals have made of its size.
    float scale() const { return state_.pass.scale; }
    MoverShape shape() const { return scaled(settings_.character, scale()).shape; }
    const CharacterState& character() const { return state_.character; }
    CameraTarget target() const { return camera_target(settings_, state_); }
    vec3 center() const { return shape().center(character().feet); }
    vec3 velocity() const { return character().velocity; }
    vec2 stick() const { return state_.input.move; }
    /// What its figure occupies.
    Capsule body() const { return state_.sway.around(center()) * shape().at(character().feet); }
    /// From its eyes, in its own frame even where they are past a gate, the way that the player looks.
    Ray gaze() const;

    // For a mode that has taken the camera.

    TargetChanges take_changes();
    /// For a camera that only watches.
    TargetChanges take_past_changes() { return std::exchange(state_.past_changes, {}); }
    /// The way that the player looks, in the hero's frame: steering and `gaze` follow it.
    void set_view(float yaw, float pitch) { diorama::set_view(state_, yaw, pitch); }
    /// Ends the mode's hold on the camera.
    void take_camera_back();

    void draw(Frame& frame, const DrawContext& context) const;
    /// Adds its status to the answer of `state hero`.
    void describe(Json& state) const;
    void hash(Hasher& hasher) const;

    /// All of it but its parameters and its object.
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
