#include "core/paged_copy.h"
#include "modes/visibility/visibility_mode.h"

namespace diorama {
namespace {

struct VisibilitySnapshot final : ModeSnapshot {
    VisibilityState state;  ///< Without its watch.
    PagedCopy<ObjectId> in_view;

    std::size_t bytes_beyond(const ModeSnapshot* before) const override {
        const auto* old = static_cast<const VisibilitySnapshot*>(before);
        const bool shares_crowd = old && old->state.crowd == state.crowd;
        return sizeof(*this) + heap_bytes_of_all(state.kept, state.arrows, state.note, state.latest_events) +
               in_view.bytes_beyond(member_of(old, &VisibilitySnapshot::in_view)) +
               (shares_crowd ? 0 : state.crowd->boxes().size_bytes() + state.crowd->blocks().size_bytes());
    }
};

}  // namespace

std::shared_ptr<const ModeSnapshot> VisibilityMode::snapshot(const ModeSnapshot* before) {
    // Every member is named, so that a new one cannot be forgotten.
    const auto& [stage, parameters, settings, state, manipulator, scores, next_scores, rests_until,
                 observer] = *this;
    auto snapshot = std::make_shared<VisibilitySnapshot>();
    snapshot->state = state;
    snapshot->in_view = {
        std::exchange(snapshot->state.watch, {}).in_view_by_slot(),
        member_of(static_cast<const VisibilitySnapshot*>(before), &VisibilitySnapshot::in_view)};
    return snapshot;
}

void VisibilityMode::restore(const ModeSnapshot& snapshot) {
    const auto& kept = static_cast<const VisibilitySnapshot&>(snapshot);
    if (state_.crowd != kept.state.crowd) set_crowd(0);  // which drops the scores of the old one
    state_ = kept.state;
    kept.in_view.copy_to(state_.watch.in_view_by_slot());
    observer_.reset();
}

}  // namespace diorama
