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

class FollowRig {
public:
    FollowRig(Stage& stage, Hero& hero) : stage_(stage), hero_(hero) {}

    /// Moves the game camera on by a tick, or by no time after a command. True if that was a cut.
    bool update(const RigSettings& settings, Framing framing, bool pull, float seconds);
    /// The next update puts the camera behind the hero at once.
    void cut() { boom_state_ = {}; }
    /// Takes back the player's orbit up or down.
    void level() { state_.pitch = 0; }

    /// From the hero's frame to the camera's.
    const Pose& map() const { return track_.map(); }
    const BoomResult& boom() const { return boom_; }
    /// From the pivot to the camera, through gates.
    Trace boom_path() const;
    /// Whether anything lies between the pivot and the eye, or the eye and the edges of the near plane.
    bool lens_in_geometry() const;
    void hash(Hasher& hasher) const;

private:
    FollowTarget target_of(const RigSettings& settings, const HeroChanges& changes);
    BoomQueries boom_queries();

    Stage& stage_;
    Hero& hero_;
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
