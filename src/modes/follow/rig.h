// The follow camera and its boom, joined to the hero and the world.
#pragma once

#include "modes/hero/camera_track.h"
#include "modes/hero/hero.h"
#include "techniques/camera/boom.h"

namespace diorama {

struct RigSettings {
    FollowSettings follow;
    BoomSettings boom;
    float near_distance = 0.05F;
    float heading_degrees = 0;  ///< From the room frame, under a fixed heading.
};

/// What the camera keeps out of and looks past: all that blocks it, but for what the hero carries.
Filter camera_filter(const World& world);

/// What a camera has to follow, besides where the hero is.
struct Lead {
    HeroChanges changes;
    vec2 stick{0};  ///< To the right of this camera, and forward.
};

class FollowRig {
public:
    FollowRig(const Stage& stage, const Hero& hero, GameCamera& camera)
        : stage_(stage), hero_(hero), camera_(camera) {}

    /// Moves the camera on by a tick, or by no time after a command. True if that was a cut.
    bool update(const RigSettings& settings, Framing framing, bool pull, const Lead& lead, float seconds);
    /// The next update puts the camera behind the hero at once.
    void cut() { boom_state_ = {}; }
    /// Takes back the player's orbit up or down.
    void level() { state_.pitch = 0; }

    /// The way that it looks, in the hero's frame.
    float yaw() const { return state_.yaw; }
    float pitch() const { return state_.pitch; }
    /// From the hero's frame to the camera's.
    const Pose& map() const { return track_.map(); }
    const BoomResult& boom() const { return boom_; }
    /// The camera as it would be if nothing had shortened the boom.
    Camera unshortened() const {
        return {{boom_.map.point(boom_state_.ideal), boom_.camera.pose.rotation}, boom_.camera.lens};
    }
    /// From the pivot to the camera, through gates.
    Trace boom_path() const;
    /// Whether anything lies between the pivot and the eye, or the eye and the edges of the near plane.
    bool lens_in_geometry() const;
    void hash(Hasher& hasher) const;

private:
    FollowTarget target_of(const RigSettings& settings, const Lead& lead);
    BoomQueries boom_queries();

    const Stage& stage_;
    const Hero& hero_;
    GameCamera& camera_;
    FollowState state_;
    BoomState boom_state_;
    BoomResult boom_;
    CameraTrack track_;
    /// From the hero's frame to the pivot's: its head can be in a gate before its centre is.
    Pose pivot_map_;
    float step_lag_ = 0;
    Surroundings near_;
};

}  // namespace diorama
