// How a player's keys, mouse and gamepad become the commands `input` and `look`: parameters `input.*`.
#pragma once

#include <array>
#include <string_view>

namespace diorama {

enum class Move { forward, back, left, right, jump, run };

/// The keys that a move can be given, by their places on a US keyboard.
inline constexpr std::array<std::string_view, 34> bindable_keys{
    "W", "S", "A", "D", "Space", "Shift", "Up", "Down", "Left", "Right", "Enter", ",",
    "B", "C", "E", "F", "G",     "H",     "I",  "J",    "K",    "L",     "M",     "N",
    "O", "P", "Q", "R", "T",     "U",     "V",  "X",    "Y",    "Z"};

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

}  // namespace diorama
