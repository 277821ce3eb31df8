// Runs one follow camera (camera/third_person.h) in the world, and adds zone overrides and the doll's-house
// view.
#pragma once

#include "modes/follow/follow_settings.h"
#include "modes/hero/hero.h"
#include "world/world_casts.h"

namespace diorama {

struct FollowerState : CameraState {
    Yielding cutaway;        ///< The doll's-house view is on while its progress is above 0.
    std::size_t storey = 0;  ///< The storey that the doll's-house view shows.
};

class Follower {
public:
    /// All four arguments must outlive the follower.
    Follower(const Stage& stage, const Hero& hero, GameCamera& camera, FollowerState& state);
    Follower(const Follower&) = delete;
    Follower& operator=(const Follower&) = delete;

    FollowModeSettings settings;
    /// `settings` with the overrides of the zone that was active at the last update.
    const FollowModeSettings& in_force() const { return in_force_; }
    /// The keys of the parameters that the active zone overrides.
    std::vector<std::string_view> overridden() const;
    /// The data kept between updates in addition to `FollowerState`, for snapshots.
    using Tuning = std::tuple<FollowModeSettings, std::string, FollowOverrides>;
    Tuning tuning() const {
        // Every member is named, so that a new one cannot be forgotten.
        const auto& [own, stage, hero, camera, state, casts, in_force, zone, table, words, overrides] = *this;
        return {in_force, words, overrides};
    }
    void set_tuning(const Tuning& tuning) { std::tie(in_force_, zone_words_, overrides_) = tuning; }

    /// Advances the camera. `seconds` is one tick, or 0 after a command. `stick` is the move input relative
    /// to this camera: x to the right, and y forward.
    void update(std::span<const Zone> zones, const TargetChanges& changes, vec2 stick, float seconds);
    const FollowerState& state() const { return state_; }
    float in_sight() const;
    bool lens_in_geometry() const;
    float opacity(const Object& object) const;

    const World& world() const { return stage_.world; }
    WallCast wall_cast() const { return diorama::wall_cast(casts_); }

    // In follower_drawing.cpp.

    /// Fades and cuts the frame's items, by calling `add_cuts` and `mark`.
    void apply(Frame& frame, const DrawContext& context) const;
    /// Adds the hole, the fourth walls and the cutaway to the frame.
    void add_cuts(Frame& frame, float blend) const;
    void mark(DrawItem& item, const Object& object, const Frame& frame) const;
    /// Draws the boom (spring arm), the lines of sight, and the boxes of the occluders.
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
    CameraZone zone_;  ///< The zone that the hero is in, with `in_force_` as its settings.
    ParameterTable table_in_force_;
    std::string zone_words_;
    FollowOverrides overrides_;  ///< Parsed from `zone_words_`.
};

}  // namespace diorama
