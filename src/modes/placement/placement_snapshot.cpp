#include "editor/catalogue/catalogue_snapshot.h"
#include "editor/stacking/stacks_snapshot.h"
#include "editor/warnings/misfit_snapshot.h"
#include "modes/placement/placement_mode.h"
#include "world/world_snapshot.h"

namespace diorama {
namespace {

struct PlacementSnapshot final : ModeSnapshot {
    PlacementSnapshot(const PlacementState& whole, const PlacementSnapshot* before)
        : stacks(whole.stacks, member_of(before, &PlacementSnapshot::stacks)),
          misfits(whole.misfits, member_of(before, &PlacementSnapshot::misfits)) {}

    StacksSnapshot stacks;
    MisfitSnapshot misfits;
    PlacementState state;  ///< Without those two.
    std::shared_ptr<const CatalogueSnapshot> catalogue;
    std::optional<Preview> preview;
    int known_jumps = 0;

    std::size_t bytes_beyond(const ModeSnapshot* before) const override {
        const auto* old = static_cast<const PlacementSnapshot*>(before);
        std::size_t bytes =
            sizeof(*this) + stacks.bytes_beyond(member_of(old, &PlacementSnapshot::stacks)) +
            misfits.bytes_beyond(member_of(old, &PlacementSnapshot::misfits)) +
            (old && old->catalogue == catalogue ? 0 : catalogue->bytes()) +
            heap_bytes_of_all(state.selection.ids, state.last_import.ids, state.lit_piece.shells);
        for (const Item* item :
             {state.hand ? &state.hand->item : nullptr, state.inspector ? &state.inspector->item : nullptr}) {
            if (!item) continue;
            bytes += heap_bytes(item->objects);
            for (const Object& object : item->objects) bytes += heap_bytes(object);
        }
        return bytes;
    }
};

}  // namespace

std::shared_ptr<const ModeSnapshot> PlacementMode::snapshot(const ModeSnapshot* before) {
    // Every member is named, so that a new one cannot be forgotten.
    auto& [stage, state, editor] = *this;
    const auto& [world, history, same_state, catalogue, settings, rules_of, routes, preview, known_jumps] =
        editor;
    const auto* old = static_cast<const PlacementSnapshot*>(before);
    auto snapshot = std::make_shared<PlacementSnapshot>(state, old);
    // These two are set aside while the rest is copied, since they grow with the level.
    Stacks stacks = std::exchange(state.stacks, {});
    MisfitWatch misfits = std::exchange(state.misfits, {});
    snapshot->state = state;
    state.stacks = std::move(stacks);
    state.misfits = std::move(misfits);
    snapshot->catalogue = old && old->catalogue->matches(catalogue)
                              ? old->catalogue
                              : std::make_shared<const CatalogueSnapshot>(catalogue);
    snapshot->preview = preview;
    snapshot->known_jumps = known_jumps;
    return snapshot;
}

void PlacementMode::restore(const ModeSnapshot& snapshot) {
    const auto& kept = static_cast<const PlacementSnapshot&>(snapshot);
    state_ = kept.state;
    state_.stacks = kept.stacks.stacks();
    state_.misfits = kept.misfits.watch();
    kept.catalogue->copy_to(editor_.catalogue);
    editor_.cached_preview = kept.preview;
    editor_.known_jumps = kept.known_jumps;
    editor_.routes.recheck();
}

}  // namespace diorama
