// Placement mode: connects the editor to commands, keys, the panel and the frame.
#pragma once

#include "editor/catalogue/imports.h"
#include "editor/editor.h"
#include "editor/sizing/usual_size.h"
#include "modes/gallery.h"
#include "modes/mode.h"

namespace diorama {

struct PlacementState : EditorState {
    Imported last_import;
    bool click_taken = false;  ///< The last `gizmo press`, `add` or `box` hit something that it handles.
    bool only_aimed = false;   ///< Set by `aim`, for the `after_command` that follows it.
};

struct PlacementStatus {
    std::optional<Preview> aim;  ///< Set while an item is in hand.
    std::optional<InspectedItem> inspected;
    std::vector<Misfit> misfits;
    std::vector<CutOffFloor> cut_off;
};

class PlacementMode final : public Mode, public Gallery {
public:
    explicit PlacementMode(Stage& stage)
        : stage_(stage),
          editor_{stage.world,
                  stage.history,
                  state_,
                  {stage.asset_folder / "catalogue" / "catalogue.json", stage.sources}} {}

    const PlacementState& state() const { return state_; }
    PlacementStatus status() const;
    const Catalogue& catalogue() const { return editor_.catalogue; }

    Info info() const override;
    void declare(Controls& controls) override;
    void start() override { editor_.start(); }
    void stop() override { editor_.stop(); }
    void forget_world() override;
    void after_physics() override { editor_.after_physics(); }
    void after_command() override;
    std::shared_ptr<const ModeSnapshot> snapshot(const ModeSnapshot* before) override;
    void restore(const ModeSnapshot& snapshot) override;
    void save(Json& saved) const override;
    Result<std::function<void()>> read_saved(const Json& saved) override;
    void draw(Frame& frame, const DrawContext& context) const override {
        editor_.draw(frame, context.overlays);
        frame.shows_frustum = false;
    }
    Report report() const override;
    std::vector<Tile> tiles() const override;
    std::vector<Tile> placed() const override;
    Reader reader_of(const std::string& id) const override { return editor_.catalogue.reader_of(id); }

private:
    using Handler = Reply (*)(Editor&, const Arguments&);
    std::function<Reply(const Arguments&)> on_editor(Handler handler);

    // Each function is defined in the .cpp file of the same name.
    void declare_tool_commands(Controls& controls);
    void declare_build_tool_commands(Controls& controls);
    void declare_building_commands(Controls& controls);
    void declare_hand_commands(Controls& controls);
    void declare_selection_commands(Controls& controls);
    void declare_align_commands(Controls& controls);
    void declare_carving_commands(Controls& controls);
    void declare_room_commands(Controls& controls);
    void declare_inspector_commands(Controls& controls);
    void declare_import_commands(Controls& controls);
    void declare_ruler_commands(Controls& controls);
    void declare_paint_commands(Controls& controls);
    void declare_underlay_commands(Controls& controls);
    void declare_size_commands(Controls& controls);

    Report::Form paint_form() const;

    Stage& stage_;
    PlacementState state_;
    Editor editor_;
};

/// One button for each tool.
std::vector<Report::Button> tool_buttons(const Editor& editor);

/// Any doubt about the size of the imported item that is in hand or is the only one selected.
std::optional<SizeDoubt> size_doubt(const Editor& editor);
/// A text field for the object's width, depth and height.
Report::Field size_field(const World& world, ObjectId id);

/// Adds the controls for tracing and scaling a floor plan image.
void add_underlay_to(Report& report, const Editor& editor);
/// The alignment controls for a selection of several items.
Report::Form align_form(const Editor& editor);
/// Viewport labels: the height of an item being hung, and the distances from a moving item to the walls.
std::vector<Report::Label> measure_labels(const Editor& editor);
/// Adds the panel text for carving furniture out of the room's mesh, and for swinging doors.
void add_carving_to(Report& report, const Editor& editor);

/// Parses the optional `unit=` of a model file. Unset means that the unit should be guessed.
Result<std::optional<double>> optional_unit(const Arguments& args);

}  // namespace diorama
