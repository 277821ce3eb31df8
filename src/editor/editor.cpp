#include "editor/editor.h"

#include <cassert>

#include "editor/build_tools/built_selection.h"

namespace diorama {

void Editor::start() {
    state.misfits.look_at_all(world, rules_of);
    state.stacks.forget();
    routes.forget();
    known_jumps = history.jumps();
}

void Editor::take_tool(Tool tool) {
    end_drag(*this);
    put_building_tools_down(*this);
    state.inspector.reset();
    state.hand.reset();
    state.ruler = {};
    state.lit_piece = {};
    state.tool = tool;
}

void Editor::stop() {
    take_tool(Tool::select);
    clear_selection(*this);
    state.stacks.forget();
    state.misfits = {};
}

void Editor::after_physics() {
    hold_dragged_still(*this);
    resynchronise();
    if (settings.warn_routes) routes.advance_for_a_tick();
}

void Editor::after_command() {
    if (std::exchange(known_jumps, history.jumps()) != history.jumps()) {
        end_drag(*this);
        // The history has put every item where it was, so nothing is left to carry or to drop.
        state.stacks.accept_changes();
    }
    state.lit_piece = {};
    history.changes.set_logging(true);
    resynchronise_inspector(*this);
    resynchronise();
    history.changes.set_logging(false);
    // A change that the drag has not made ends the drag.
    auto& drag = state.selection.handles.drag;
    if (drag && !std::exchange(drag->payload.just_moved, false) && history.changes.any()) end_drag(*this);
    resynchronise_building(*this);
    state.misfits.recheck(world, rules_of);
    if (history.changes.any_built())
        state.misfits.look_around(world, rules_of, history.changes.built_places(world));
}

const Preview& Editor::preview() const {
    assert(state.hand);
    if (!cached_preview) cached_preview = preview_of(*this, *state.hand);
    return *cached_preview;
}

void Editor::resynchronise() {
    state.stacks.update(world, rules_of);
    prune_selection(*this);
    cached_preview.reset();
    std::optional<Hand>& hand = state.hand;
    if (!hand || !hand->grabbed) return;
    if (!world.find(hand->grabbed)) return hand.reset();
    hand->item.objects = item_of(world, hand->grabbed).objects;
    hand->riders = state.stacks.carried_by(world, {hand->grabbed});
    if (hand->item.boxes().empty()) hand.reset();
}

}  // namespace diorama
