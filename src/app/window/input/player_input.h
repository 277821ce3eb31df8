// Turns input that the UI did not take into commands, and moves the observer camera.
#pragma once

#include <map>
#include <set>

#include "app/window/application.h"
#include "app/window/input/hints.h"
#include "ui/input_event.h"

namespace diorama {

class PlayerInput {
public:
    explicit PlayerInput(Application& app) : app_(app) {}

    void handle(const InputEvent& event);
    /// Ends the tour on a key, click, wheel turn or dropped file. Returns true if the event is consumed.
    /// Movement keys and dropped files are not consumed.
    bool interrupt_tour(const InputEvent& event);
    void set_gamepad(const Gamepad& pad);
    /// Sets whether the pointer is over the UI, where it does not aim into the scene.
    void set_covered(bool covered) { covered_ = covered; }

    /// Applies the held keys and the gamepad. Call before a frame's ticks.
    void steer(float seconds);
    /// Call after a frame's ticks. `passed` says whether a tick ran; until one has, a tapped key counts as
    /// held.
    void settle(bool passed);
    /// Brings the hints and the crosshair up to date.
    void show_guides();

    /// Whether any input is held, in which case the main loop should not sleep.
    bool active() const { return !held_.empty() || !tapped_.empty() || drag_ || pad_in_use(); }
    /// Whether a click would cast a ray through the pointer.
    bool pointer_aims() const;
    /// The key bindings that apply now: first the window's, then the modes'.
    std::vector<const KeyBinding*> bindings() const;

private:
    static constexpr float longest_click_pixels = 5;

    struct Drag {
        MouseButton button = MouseButton::left;
        Steered steered = Steered::hero;
        float travel = 0;  ///< The distance dragged, in pixels. A short drag counts as a click.
    };
    /// The inputs of the pointer's ray. The "Pointer" binding fires when they change.
    struct Aim {
        std::string command;
        vec2 pixel{0};
        Camera game_camera;
        OrbitCamera observer;

        bool operator==(const Aim&) const = default;
    };

    /// What a drag or the wheel moves.
    Steered steered() const;
    Steered steered_by_keys() const;
    bool pad_in_use() const;
    /// Whether the character walks toward the pointer: the left button is held in a third-person view, and no
    /// mode has taken the press.
    bool pointer_leads() const;
    bool pointer_in_picture() const;
    vec2 aim() const;
    /// Whether a replay or a comparison is in control. Only deliberate input may then reach the game.
    bool watches() const { return app_.playback.watching(); }
    /// Like `bindings`, but includes those that are suspended during a replay or a comparison.
    std::vector<const KeyBinding*> usual_bindings() const;
    const KeyBinding* find(std::string_view key, Modifiers modifiers) const;
    /// Takes control from a replay, which drops the recorded future. Returns false if the user must confirm
    /// first, or during a comparison.
    bool take_over();
    /// Whether the view may be turned. That is allowed in a replay, but not during a seek or a comparison.
    bool may_look() const;
    void take_over_and_play();
    void end_tour();
    std::string filled_in(const KeyBinding& binding) const;
    /// Offers a left press to a "Click" or "Drag" binding. Returns true if a mode has taken it.
    bool offer_press(std::string_view key, Modifiers modifiers);
    bool fire(std::string_view key, Modifiers modifiers);
    void release(const std::string& key);
    float axis(const char* positive, const char* negative) const;

    void press_key(const InputEvent& event);
    void press_button(const InputEvent& event);
    void move_pointer(const InputEvent& event);
    void turn_wheel(const InputEvent& event);
    void select_under_pointer();
    /// Clears the Scene tab's selection, after a click on something else.
    void drop_highlight();
    void move_camera(Steered whose, const std::function<void(OrbitCamera&, const Lens&)>& move);
    void send_hero_input(const std::string& line);
    void turn_hero_view(vec2 degrees);
    void steer_hero(vec2 keys);
    void follow_pointer();

    Application& app_;
    std::set<std::string> held_;
    std::map<std::string, std::string> releases_;  ///< The command to run when each held key is released.
    std::set<std::string> tapped_;
    bool shift_ = false;
    bool run_key_ = false;
    Gamepad pad_;
    bool covered_ = false;
    std::optional<Drag> drag_;
    float wheel_notches_ = 0;

    std::string hero_input_;  ///< The last `input` command sent to the character; empty while idle.
    std::uint64_t changes_at_input_ = 0;
    std::optional<Aim> last_aim_;
};

}  // namespace diorama
