#include "core/heap_bytes.h"
#include "modes/follow/follow_mode.h"

namespace diorama {
namespace {

struct FollowSnapshot final : ModeSnapshot {
    FollowModeState state;
    Follower::Tuning tuning;

    std::size_t bytes_beyond(const ModeSnapshot* /*before*/) const override {
        const SightState& sight = state.sight;
        std::size_t bytes =
            sizeof(*this) + heap_bytes_of_all(state.zones, state.history, state.rig.scaled_gates, sight.lines,
                                              sight.occluders, sight.floors, sight.occlusion.fades,
                                              sight.occlusion.cuts);
        for (const Zone& zone : state.zones) bytes += heap_bytes_of_all(zone.name, zone.preset);
        return bytes;
    }
};

}  // namespace

std::shared_ptr<const ModeSnapshot> FollowMode::snapshot(const ModeSnapshot* /*before*/) {
    // Every member is named, so that a new one cannot be forgotten.
    const auto& [stage, hero, state, follower, sketch, handles] = *this;
    auto snapshot = std::make_shared<FollowSnapshot>();
    snapshot->state = state;
    snapshot->tuning = follower.tuning();
    return snapshot;
}

void FollowMode::restore(const ModeSnapshot& snapshot) {
    const auto& kept = static_cast<const FollowSnapshot&>(snapshot);
    state_ = kept.state;
    follower_.set_tuning(kept.tuning);
}

}  // namespace diorama
