// Which model the character is, as a level keeps it. It changes only the picture.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>

namespace diorama {

/// What a clip is played for.
enum class ClipRole { idle, walk, trot, run, jump, land };

inline constexpr std::array<std::string_view, 6> clip_role_names{"idle", "walk", "trot",
                                                                 "run",  "jump", "land"};

template <typename Value>
struct ByRole : std::array<Value, clip_role_names.size()> {
    Value& of(ClipRole role) { return (*this)[static_cast<std::size_t>(role)]; }
    const Value& of(ClipRole role) const { return (*this)[static_cast<std::size_t>(role)]; }
};

struct CharacterChoice {
    std::filesystem::path file;  ///< Empty for the built-in figure.
    /// By name. Unset: the one that its name suggests. Empty: none of its own.
    ByRole<std::optional<std::string>> clips{};
    float turn_degrees = 0;  ///< To the left, from the way that it was found to face.

    bool operator==(const CharacterChoice&) const = default;
};

}  // namespace diorama
