// Turns the keys and the mouse that are not for the interface into commands, and steers the observer.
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
    /// A key, a click or the wheel ends the tour. True if the event is used up by that: only a movement
    /// key and a dropped file go on to have their usual meaning.
    bool interrupt_tour(const InputEvent& event);
    void set_gamepad(const Gamepad& pad);
    /// The pointer is on the panel or a dialog, so it aims at nothing.
    void set_covered(bool covered) { covered_ = covered; }

    /// Before a frame's ticks: applies the keys that are held.
    void steer(float seconds);
    /// After a frame's ticks. A tapped key counts as held until a tick has `passed`.
    void settle(bool passed);
    /// Brings the hints and the crosshair up to date.
    void show_guides();

    /// Some key or button is down, so the loop should not sleep before the next frame.
    bool active() const { return !held_.empty() || !tapped_.empty() || drag_ || pad_in_use(); }
    /// A click would be aimed at what is under the pointer.
    bool pointer_aims() const;
    /// The bindings that apply now, the modes' after the window's.
    std::vector<const KeyBinding*> bindings() const;

private:
    static constexpr float longest_click_pixels = 5;

    struct Drag {
        MouseButton button = MouseButton::left;
        Steered steered = Steered::hero;
        float travel = 0;  ///< In pixels. A short one is a click.
    };
    /// All that the ray under the pointer depends on.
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
    /// The left button is held in a third-person picture, and no mode has a use for it.
    bool pointer_leads() const;
    bool pointer_in_picture() const;
    vec2 aim() const;
    /// The timeline or a comparison plays, and nothing may be sent to the game unasked.
    bool watches() const { return app_.playback.watching(); }
    /// As `bindings`, including those that are suspended while the player only watches.
    std::vector<const KeyBinding*> usual_bindings() const;
    const KeyBinding* find(std::string_view key, Modifiers modifiers) const;
    /// Drops the recorded future. False if the window has to ask first, or compares cameras.
    bool take_over();
    /// The view can be turned in the past too, but not during a seek or a comparison.
    bool may_look() const;
    void take_over_and_play();
    void end_tour();
    std::string filled_in(const KeyBinding& binding) const;
    /// True if a mode has taken this press of the left button.
    bool offer_press(std::string_view key, Modifiers modifiers);
    bool fire(std::string_view key, Modifiers modifiers);
    void release(const std::string& key);
    float axis(const char* positive, const char* negative) const;

    void press_key(const InputEvent& event);
    void press_button(const InputEvent& event);
    void move_pointer(const InputEvent& event);
    void turn_wheel(const InputEvent& event);
    void select_under_pointer();
    /// A click on something else ends the Scene tab's selection.
    void drop_highlight();
    void move_camera(Steered whose, const std::function<void(OrbitCamera&, const Lens&)>& move);
    void send_hero_input(const std::string& line);
    void turn_hero_view(vec2 degrees);
    void steer_hero(vec2 keys);
    void follow_pointer();

    Application& app_;
    std::set<std::string> held_;
    std::map<std::string, std::string> releases_;  ///< By key: what runs when it is let go.
    std::set<std::string> tapped_;
    bool shift_ = false;
    bool run_key_ = false;
    Gamepad pad_;
    bool covered_ = false;
    std::optional<Drag> drag_;
    float wheel_notches_ = 0;

    std::string hero_input_;  ///< What the keys last asked of the character; empty for nothing.
    std::uint64_t changes_at_input_ = 0;
    std::optional<Aim> last_aim_;
};

}  // namespace diorama
