// Keys and the mouse, in the order in which they happened.
#pragma once

#include <string>

#include "techniques/geometry/pose.h"

namespace diorama {

enum class MouseButton { left, right, middle };

struct Modifiers {
    bool shift = false;
    bool ctrl = false;  ///< Or Command.
    bool alt = false;
};

/// As it is now. X is to the right, and Y forward.
struct Gamepad {
    vec2 left_stick{0};
    vec2 right_stick{0};
    bool jump = false;
    bool run = false;
};

struct InputEvent {
    enum class Type { key_down, key_up, letter, button_down, button_up, motion, wheel, focus_lost, drop };

    Type type = Type::motion;
    std::string name;  ///< A key, as `KeyBinding` spells it; for `drop`, a path.
    bool repeated = false;
    Modifiers modifiers;
    char32_t letter = 0;
    MouseButton button = MouseButton::left;
    vec2 position{0};  ///< For `motion`: in pixels from the top left, and negative once it has left.
    vec2 delta{0};     ///< For `motion`, in pixels; for `wheel`, in notches.
};

}  // namespace diorama
