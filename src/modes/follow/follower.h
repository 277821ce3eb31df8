// One follow camera in the world: camera/rig.h moves it, and camera/occlusion.h deals with what is in its
// way.
#pragma once

#include "modes/follow/follow_settings.h"
#include "modes/hero/hero.h"

namespace diorama {

struct FollowerState {
    RigState rig;
    RigStep shot;
    SightState sight;
    FourthWallState fourth_walls;
    Yielding cutaway;        ///< It is on while this is above 0.
    std::size_t storey = 0;  ///< Of the cutaway.
    float hidden = 0;        ///< The fraction of the lines of sight that are blocked, by what is faded too.
};

class Follower {
public:
    /// All four must outlive it.
    Follower(const Stage& stage, const Hero& hero, GameCamera& camera, FollowerState& state);
    Follower(const Follower&) = delete;
    Follower& operator=(const Follower&) = delete;

    FollowModeSettings settings;
    /// Those, as the zone of the last update has changed them.
    const FollowModeSettings& in_force() const { return in_force_; }
    /// The keys of what it has changed.
    std::vector<std::string_view> overridden() const;
    /// All that it keeps from one update to the next beside its state, for a snapshot.
    using Tuning = std::tuple<FollowModeSettings, std::string, FollowOverrides>;
    Tuning tuning() const { return {in_force_, zone_words_, overrides_}; }
    void set_tuning(const Tuning& tuning) { std::tie(in_force_, zone_words_, overrides_) = tuning; }

    /// By a tick, or by no time after a command. `stick` is to the right of this camera, and forward.
    void update(std::span<const Zone> zones, const TargetChanges& changes, vec2 stick, float seconds);
    const FollowerState& state() const { return state_; }
    float in_sight() const;
    bool lens_in_geometry() const;
    float opacity(const Object& object) const;

    const World& world() const { return stage_.world; }
    WallCast wall_cast() const;

    // In follower_drawing.cpp.

    /// Fades and cuts the frame's items, by the next two.
    void apply(Frame& frame, const DrawContext& context) const;
    /// The hole, the fourth walls and the cutaway.
    void add_cuts(Frame& frame, float blend) const;
    void mark(DrawItem& item, const Object& object, const Frame& frame) const;
    /// The boom, the lines of sight, and the boxes of what blocks them.
    void draw_casts(Frame& frame, const DrawContext& context) const;

private:
    void take_settings(const Zone* zone);
    void update_cutaway(bool cut, float seconds);
    RigQueries rig_queries();
    SightQueries sight_queries() const;

    const Stage& stage_;
    const Hero& hero_;
    GameCamera& camera_;
    FollowerState& state_;
    Surroundings scratch_;
    FollowModeSettings in_force_;
    ParameterTable table_in_force_;
    std::string zone_words_;
    FollowOverrides overrides_;  ///< Parsed from those.
};

}  // namespace diorama
