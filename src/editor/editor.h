// The level editor. Its tools are functions that take an `Editor`: the hand in placing/, the selection in
// selection/, and the inspector in catalogue/.
#pragma once

#include "editor/building/building_state.h"
#include "editor/carving/lit_piece.h"
#include "editor/catalogue/catalogue.h"
#include "editor/catalogue/inspector.h"
#include "editor/handles/handle_drawing.h"
#include "editor/placing/ghost.h"
#include "editor/plan/ruler.h"
#include "editor/selection/selection.h"
#include "editor/undo/history.h"
#include "editor/warnings/misfits.h"
#include "editor/warnings/routes.h"

namespace diorama {

struct EditorSettings {
    enum class TurnStep { item, none, quarter, eighth, sixteenth };

    float grid = SnapSettings{}.grid;
    float snap_distance = 0.08F;
    TurnStep turn_step = TurnStep::item;
    PointerFilter pointer = PointerFilter::all;
    bool warn_routes = true;
    vec3 cut_off_color{1, 0.45F, 0.05F};
    GhostStyle ghost;
    HandleStyle handles;

    /// The grid step, or 0 for none. Moves are rounded to a micrometre, so a finer grid counts as none:
    /// dividing by it could overflow.
    float grid_step() const { return grid < 1e-6F ? 0 : grid; }
    /// In degrees.
    float turn_step_of(const PlacementRules& rules) const {
        return std::array{rules.turn_step_degrees, 0.0F, 90.0F, 45.0F, 22.5F}.at(
            static_cast<std::size_t>(turn_step));
    }
};

/// What a click in the picture does, with nothing in hand.
enum class Tool { select, wall, block, ramp, stairs, paint, detach, door, ruler };

/// The editor's mutable state, except for the user's catalogue, which is kept in a file.
struct EditorState {
    Tool tool = Tool::select;
    Coat brush{.color = {0.62F, 0.7F, 0.58F}};
    std::optional<Hand> hand;
    Selection selection;
    std::optional<Inspector> inspector;
    Ruler ruler;
    BuildingState building;
    Stacks stacks;
    LitPiece lit_piece;
    MisfitWatch misfits;
};

/// Cannot be copied or moved, because `rules_of` captures `this`.
struct Editor {
    World& world;
    History& history;
    EditorState& state;
    Catalogue catalogue;
    EditorSettings settings;
    const RulesOf rules_of = [this](ObjectId id) { return catalogue.rules_of(world, id); };
    // `routes` and `cached_preview` are caches, derived from the world and the state.
    RouteSurvey routes{world};
    mutable std::optional<Preview> cached_preview;
    int known_jumps = 0;  ///< `History::jumps` when it was last checked.

    void start();
    /// Puts all tools down.
    void stop();
    void after_physics();
    /// Moves or drops the items that rest on objects which the command changed, as part of the same undo
    /// step.
    void after_command();
    /// Without `overlays`, draws only the item in hand or in the inspector, and the tints of items that do
    /// not fit.
    void draw(Frame& frame, bool overlays) const;

    /// The floor areas that furniture cuts off. Empty while the route warning is off.
    std::span<const CutOffFloor> cut_off() const {
        return settings.warn_routes ? routes.cut_off() : std::span<const CutOffFloor>();
    }
    /// Where the item in hand would go. Requires an item in hand.
    const Preview& preview() const;
    /// Switches tool. Puts down the item in hand, and discards the previous tool's unfinished work.
    void take_tool(Tool tool);
    /// Whether the keys and the pointer belong to this tool, and not to the hand or the inspector.
    bool is_using(Tool tool) const { return state.tool == tool && !state.hand && !state.inspector; }
    /// Selection also works under Make furniture, so that new pieces can be arranged without switching tools.
    bool selecting() const { return is_using(Tool::select) || is_using(Tool::detach); }

private:
    /// Revalidates the state, since a command or a tick may have moved, regrouped or removed any object.
    void resynchronise();
};

}  // namespace diorama
