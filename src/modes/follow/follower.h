// One follow camera, whole: where it goes, and what it does about the things in its way.
#pragma once

#include "modes/follow/follow_settings.h"
#include "modes/follow/sight.h"
#include "modes/follow/zones.h"

namespace diorama {

struct Follower {
    Follower(const Stage& stage, const Hero& hero, GameCamera& camera)
        : rig(stage, hero, camera), sight(stage, hero, camera) {}

    FollowModeSettings settings;
    FollowRig rig;
    HeroSight sight;

    bool pulls() const { return settings.occlusion.strategy == OcclusionStrategy::pull; }
    float share_in_sight() const { return sight.share_in_sight(settings.occlusion, rig.unshortened()); }

    /// By a tick, or by no time after a command. `zone` is the one that the hero is in, or null. True if
    /// that was a cut.
    bool update(const Zone* zone, const Lead& lead, float seconds) {
        const Framing& framing = zone ? framing_presets[zone->preset].framing : settings.framing;
        const bool is_cut = rig.update(settings.rig, framing, pulls(), lead, seconds);
        sight.update(settings.occlusion, rig.map(), is_cut, seconds);
        return is_cut;
    }
};

}  // namespace diorama
