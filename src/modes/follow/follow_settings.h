// The parameters `follow.*`, and words such as "shoulder distance=2" that change some of them.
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

/// Values for parameters, by their places in a table that `declare_follow_parameters` alone has filled.
using FollowOverrides = std::vector<std::pair<std::size_t, vec3>>;

/// Each word is `now`, a preset or `KEY=VALUE`, where the key needs no `follow.`.
Result<FollowOverrides> parse_overrides(std::string_view words);
/// The framing, and the other parameters that differ from their defaults, as such words.
std::string words_for(const FollowModeSettings& settings);

}  // namespace diorama
