// One follow camera in the world: camera/third_person.h, with the zones' words and the doll's-house view.
#pragma once

#include "modes/follow/follow_settings.h"
#include "modes/hero/hero.h"
#include "world/world_casts.h"

namespace diorama {

struct FollowerState : CameraState {
    Yielding cutaway;        ///< It is on while this is above 0.
    std::size_t storey = 0;  ///< Of the cutaway.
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
    Tuning tuning() const {
        // Every member is named, so that a new one cannot be forgotten.
        const auto& [own, stage, hero, camera, state, casts, in_force, zone, table, words, overrides] = *this;
        return {in_force, words, overrides};
    }
    void set_tuning(const Tuning& tuning) { std::tie(in_force_, zone_words_, overrides_) = tuning; }

    /// By a tick, or by no time after a command. `stick` is to the right of this camera, and forward.
    void update(std::span<const Zone> zones, const TargetChanges& changes, vec2 stick, float seconds);
    const FollowerState& state() const { return state_; }
    float in_sight() const;
    bool lens_in_geometry() const;
    float opacity(const Object& object) const;

    const World& world() const { return stage_.world; }
    WallCast wall_cast() const { return diorama::wall_cast(casts_); }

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

    const Stage& stage_;
    const Hero& hero_;
    GameCamera& camera_;
    FollowerState& state_;
    WorldCasts casts_;
    FollowModeSettings in_force_;
    CameraZone zone_;  ///< The one that the hero is in, with those settings.
    ParameterTable table_in_force_;
    std::string zone_words_;
    FollowOverrides overrides_;  ///< Parsed from those.
};

}  // namespace diorama
