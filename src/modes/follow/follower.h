// One follow camera in the world: camera/rig.h moves it, and camera/occlusion.h deals with what is in its
// way.
#pragma once

#include "modes/hero/hero.h"
#include "techniques/camera/occlusion.h"
#include "techniques/camera/rig.h"

namespace diorama {

struct FollowModeSettings {
    RigSettings rig;
    OcclusionSettings occlusion;
    float visible_fraction = 0.8F;
    bool show_casts = false;
    bool show_zones = true;

    bool pulls() const { return occlusion.strategy == OcclusionStrategy::pull; }
};

/// In the order of `OcclusionStrategy`.
inline constexpr std::array<std::string_view, 5> strategy_names{"none", "pull", "fade", "cutout", "auto"};
inline constexpr float nearest_follow = 0.5F;
inline constexpr float farthest_follow = 50;

void declare_follow_parameters(ParameterTable& table, FollowModeSettings& settings);

struct FollowerState {
    RigState rig;
    RigStep shot;
    SightState sight;
    float hidden =
        0;  ///< The fraction of the lines of sight that something blocks, faded or cut as it may be.
};

class Follower {
public:
    /// All four must outlive it.
    Follower(const Stage& stage, const Hero& hero, GameCamera& camera, FollowerState& state)
        : stage_(stage), hero_(hero), camera_(camera), state_(state) {}

    FollowModeSettings settings;

    /// By a tick, or by no time after a command. `stick` is to the right of this camera, and forward.
    void update(std::span<const Zone> zones, const TargetChanges& changes, vec2 stick, float seconds);
    const FollowerState& state() const { return state_; }
    float in_sight() const;
    bool lens_in_geometry() const;
    float opacity(const Object& object) const;

    /// Fades items, and cuts the hole.
    void apply(Frame& frame, const DrawContext& context) const;
    /// The boom, the lines of sight, and the boxes of what blocks them.
    void draw_casts(Frame& frame, const DrawContext& context) const;

private:
    RigQueries rig_queries();
    SightQueries sight_queries() const;

    const Stage& stage_;
    const Hero& hero_;
    GameCamera& camera_;
    FollowerState& state_;
    Surroundings scratch_;
};

}  // namespace diorama
