// Key names as they are printed on the user's keyboard.
#pragma once

#include <map>
#include <string>

namespace diorama {

/// The keys that a `KeyBinding` names by their place on a US keyboard, and that other layouts move.
inline constexpr std::string_view positional_keys = "ABCDEFGHIJKLMNOPQRSTUVWXYZ,.[];'";

struct Keyboard {
    std::map<char, std::string> typed;  ///< What each of `positional_keys` types, in UTF-8.
    bool is_mac = false;

    bool operator==(const Keyboard&) const = default;
};

/// The user's keyboard, which the window keeps up to date. Without a window it is a US one.
Keyboard& keyboard();

/// Translates a key or a list of keys, such as "Shift+R", "[ / ]" or "Drag + WASD". On a French keyboard
/// "WASD" becomes "ZQSD", and on a Mac "Ctrl+Z" becomes "Cmd+Z".
std::string printed_keys(std::string_view keys, const Keyboard& on = keyboard());

}  // namespace diorama
