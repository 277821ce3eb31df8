#pragma once

#include "modes/follow/rig.h"
#include "techniques/camera/occlusion.h"

namespace diorama {

struct FollowModeSettings {
    Framing framing;
    RigSettings rig;
    OcclusionSettings occlusion;
    float visible_share = 0.8F;
    bool show_casts = false;
    bool show_zones = true;
};

/// In the order of `OcclusionStrategy`.
inline constexpr std::array<std::string_view, 5> strategy_names{"none", "pull", "fade", "cutout", "auto"};

inline constexpr float nearest_follow = 0.5F;
inline constexpr float farthest_follow = 50;

void declare_follow_parameters(ParameterTable& table, FollowModeSettings& settings);

}  // namespace diorama
