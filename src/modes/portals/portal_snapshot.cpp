#include "core/heap_bytes.h"
#include "modes/portals/portal_mode.h"

namespace diorama {
namespace {

struct PortalSnapshot final : ModeSnapshot {
    PortalState state;

    std::size_t bytes_beyond(const ModeSnapshot* /*before*/) const override {
        return sizeof(*this) + heap_bytes_of_all(state.hands.leaving, state.notice, state.tool.refusal);
    }
};

}  // namespace

std::shared_ptr<const ModeSnapshot> PortalMode::snapshot(const ModeSnapshot* /*before*/) {
    // Every member is named, so that a new one cannot be forgotten.
    const auto& [stage, hero, parameters, settings, may_shoot, looks, carry, state, pair, hands, tool] =
        *this;
    auto snapshot = std::make_shared<PortalSnapshot>();
    snapshot->state = state;
    return snapshot;
}

void PortalMode::restore(const ModeSnapshot& snapshot) {
    state_ = static_cast<const PortalSnapshot&>(snapshot).state;
}

}  // namespace diorama
