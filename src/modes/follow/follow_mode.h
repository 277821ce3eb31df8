// Follow camera mode: drives the game camera with a `Follower`, and stores the camera zones.
#pragma once

#include "modes/follow/follower.h"
#include "modes/follow/zone_handles.h"
#include "modes/follow/zone_sketch.h"

namespace diorama {

struct FollowModeState : FollowerState {
    std::vector<Zone> zones;
    std::vector<vec2> history;  ///< Plot samples, oldest first: boom length and visible fraction.
    std::size_t last_preset = 0;
    std::optional<ZoneSketch::Draft> draft;
    ZoneHandles::State handles;
};
static_assert(std::copyable<FollowModeState>);

struct FollowStatus {
    float boom = 0;
    float hidden = 0;    ///< The fraction of the lines of sight that are blocked.
    float in_sight = 0;  ///< The fraction of the character that shows after fading and cutting.
    std::vector<ObjectId> occluders;
    bool lens_in_geometry = false;
    std::optional<Zone> zone;
};

class FollowMode final : public Mode {
public:
    FollowMode(Stage& stage, Hero& hero) : stage_(stage), hero_(hero) {}

    const FollowModeSettings& settings() const { return follower_.settings; }
    const FollowModeState& state() const { return state_; }
    const Follower& follower() const { return follower_; }
    FollowStatus status() const;

    Info info() const override {
        return {"follow",
                "Follow camera",
                "A third-person camera that keeps its character in sight.",
                true,
                Tools::camera,
                {"Zone", "Click two corners to draw a zone in which the camera has other settings.",
                 "sketch start"}};
    }
    void declare(Controls& controls) override;
    void start() override;
    void stop() override;
    void forget_world() override { state_.zones.clear(); }
    void after_physics() override;
    void after_command() override;
    void draw(Frame& frame, const DrawContext& context) const override;
    void describe(ObjectId object, Json& state) const override;
    Report report() const override;
    void hash(Hasher& hasher) const override;
    std::shared_ptr<const ModeSnapshot> snapshot(const ModeSnapshot* before) override;
    void restore(const ModeSnapshot& snapshot) override;
    void save(Json& saved) const override;
    void map_saved(Json& saved, const mat4& map) const override;
    Result<std::function<void()>> read_saved(const Json& saved) override;

private:
    void update(float seconds);
    Reply take_preset(std::size_t index);
    Reply zoom(float factor);
    Reply cycle(bool strategy);
    Reply describe_sight() const;

    Stage& stage_;
    Hero& hero_;
    FollowModeState state_;
    Follower follower_{stage_, hero_, stage_.camera, state_};
    ZoneSketch sketch_{hero_, state_.zones, state_.draft};
    ZoneHandles handles_{hero_, state_.zones, state_.handles};
};

}  // namespace diorama
