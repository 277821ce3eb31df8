// Keyboard and mouse events, and gamepad state, independent of the windowing library.
#pragma once

#include <string>

#include "techniques/geometry/pose.h"

namespace diorama {

enum class MouseButton { left, right, middle };

struct Modifiers {
    bool shift = false;
    bool ctrl = false;  ///< Also set by the Command key on macOS.
    bool alt = false;
};

/// The gamepad's current state. On each stick, +X is right and +Y is forward.
struct Gamepad {
    vec2 left_stick{0};
    vec2 right_stick{0};
    bool jump = false;
    bool run = false;
};

struct InputEvent {
    enum class Type { key_down, key_up, letter, button_down, button_up, motion, wheel, focus_lost, drop };

    Type type = Type::motion;
    std::string name;  ///< The key's name, as `KeyBinding` spells it. For `drop`, the file's path.
    bool repeated = false;
    Modifiers modifiers;
    char32_t letter = 0;
    MouseButton button = MouseButton::left;
    vec2 position{0};  ///< For `motion`: in pixels from the top left; negative outside the window.
    vec2 delta{0};     ///< For `motion`, in pixels; for `wheel`, in notches.
};

}  // namespace diorama
