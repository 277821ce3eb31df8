// Furnishing. The commands for the item in hand are in placement_commands.cpp.
#pragma once

#include "modes/placement/catalogue.h"
#include "modes/placement/exhibits.h"
#include "modes/placement/ghost.h"
#include "modes/placement/history.h"
#include "modes/placement/item_inspector.h"
#include "modes/placement/misfits.h"
#include "modes/placement/room_tools.h"
#include "modes/placement/selection.h"
#include "modes/placement/stacks.h"

namespace diorama {

struct PlacementSettings {
    enum class TurnStep { item, none, quarter, eighth, sixteenth };

    float grid = SnapSettings{}.grid;
    TurnStep turn_step = TurnStep::item;
    PointerFilter pointer = PointerFilter::all;
    GhostStyle ghost;

    /// Moves are rounded to the micrometre, so a finer grid is none. Dividing by it could overflow.
    float grid_step() const { return grid < 1e-6F ? 0 : grid; }
};

class PlacementMode final : public Mode, public Gallery {
public:
    explicit PlacementMode(Stage& stage)
        : stage_(stage), catalogue_(stage.asset_folder / "catalogue" / "catalogue.json", stage.sources) {}

    Info info() const override;
    void declare(Controls& controls) override;
    void start() override;
    void stop() override;
    void forget_world() override;
    void after_physics() override;
    void after_command() override;
    void save(Json& saved) const override { room_tools_.save(saved); }
    Result<std::function<void()>> read_saved(const Json& saved) override;
    void draw(Frame& frame, const DrawContext& context) const override;
    Report report() const override;
    std::vector<Exhibit> exhibits() const override;
    Reader reader_of(const std::string& id) const override { return exhibit_reader(catalogue_, id); }

private:
    void declare_parameters(ParameterTable& table);
    std::vector<Command> commands();
    std::vector<KeyBinding> keys() const;
    ItemInspector::Host inspector_host();

    /// Only while something is in hand. Worked out when it is first needed after a change.
    const Preview& preview() const;

    /// A command or a tick may have moved, regrouped or removed anything, the object in hand too.
    void catch_up();
    void take(Hand hand);
    Reply pick(const Arguments& args);

    /// A group allows what all its members do.
    PlacementRules rules_of(ObjectId id) const;
    RulesOf item_rules() const {
        return [this](ObjectId id) { return rules_of(id); };
    }
    float turn_step_of(const PlacementRules& rules) const;
    bool means_selection(const Arguments& args) const;
    Reply grab(const Arguments& args);
    Reply duplicate(const Arguments& args);
    Reply aim(const Arguments& args);
    Reply turn(const Arguments& args);
    dquat held_rotation() const;
    Json aim_reply();
    Reply place(const Arguments& args);
    void put_down_grabbed(const Pose& pose, const std::string& name);
    Result<std::string> name_to_place(const Arguments& args) const;
    Reply discard(const Arguments& args);
    static Error nothing_in_hand() { return fail("nothing is in hand: pick or grab an item first"); }

    /// The history puts every item where it was, so nothing is left to carry or to drop.
    Reply step_history(Result<std::string> (History::*step)(World&));

    Stage& stage_;
    Catalogue catalogue_;
    ItemInspector inspector_{stage_.world, catalogue_, inspector_host()};
    PlacementSettings settings_;
    std::optional<Hand> hand_;
    mutable std::optional<Preview> preview_;
    bool only_aimed_ = false;  ///< Set by `aim`, for the `after_command` that follows it.
    History history_;
    Stacks stacks_{item_rules()};
    std::vector<Misfit> misfits_;  ///< Found when the scene opens, and watched until they fit.
    RoomTools room_tools_{stage_.world};
    Selection selection_{{stage_.world, stacks_, history_, settings_.ghost,
                          [this] { return settings_.grid_step(); }, item_rules(),
                          [this](const PlacementRules& rules) { return turn_step_of(rules); },
                          [this] { return hand_ || inspector_.is_open(); }}};
};

}  // namespace diorama
