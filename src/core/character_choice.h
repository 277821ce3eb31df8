// The level's choice of character model and animation clips. It affects rendering only.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>

namespace diorama {

/// The action that an animation clip is played for.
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
    /// The clip's name for each role. If unset, a clip is picked by its name. If empty, the role has no clip
    /// of its own.
    ByRole<std::optional<std::string>> clips{};
    float turn_degrees = 0;  ///< Extra yaw to the left, added to the model's detected facing.

    bool operator==(const CharacterChoice&) const = default;
};

}  // namespace diorama
