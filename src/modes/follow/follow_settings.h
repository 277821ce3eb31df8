// The `follow.*` parameters, and override strings such as "shoulder distance=2".
#pragma once

#include "core/parameters.h"
#include "techniques/camera/third_person.h"

namespace diorama {

struct FollowModeSettings : CameraSettings {
    float visible_fraction = 0.8F;
    bool show_casts = false;
    bool show_zones = true;
};

/// In the order of `OcclusionStrategy`.
inline constexpr std::array<std::string_view, 6> strategy_names{"none",   "pull", "fade",
                                                                "cutout", "auto", "cutaway"};
inline constexpr float nearest_follow = 0.5F;
inline constexpr float farthest_follow = 50;

void declare_follow_parameters(ParameterTable& table, FollowModeSettings& settings);
std::vector<std::string_view> preset_names();

/// Parameter values, each with its index in a table that holds only `declare_follow_parameters`' entries.
using FollowOverrides = std::vector<std::pair<std::size_t, vec3>>;

/// Parses an override string. Each word is `now`, a preset or `KEY=VALUE`. Keys may omit the `follow.`
/// prefix.
Result<FollowOverrides> parse_overrides(std::string_view words);
/// An override string for the framing and for every other parameter that differs from its default.
std::string words_for(const FollowModeSettings& settings);

}  // namespace diorama
