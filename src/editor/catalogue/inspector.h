// Edits what a catalogue item occupies and how it may be placed, on a placed copy or on the one in hand.
// These edits change the user's catalogue and not the level, so the inspector undoes them itself.
#pragma once

#include "editor/catalogue/item_boxes.h"
#include "editor/handles/handles.h"
#include "editor/items/item.h"
#include "formats/catalogue_file.h"

namespace diorama {

struct Editor;

struct Inspector {
    std::string id;   ///< In the catalogue.
    ObjectId placed;  ///< None for the item from the hand, which is drawn at `held_pose`.
    Pose held_pose;
    Item item;
    std::uint64_t revision = 0;  ///< Of the catalogue, when `item` was made.
    vec3 size_ratio{1};          ///< Of the placed copy to the catalogue's item.
    std::vector<Obb> boxes;      ///< At the size that is shown. During a drag, ahead of the catalogue.
    std::size_t chosen = 0;
    /// In the item's frame. The payload is the move that puts the face at the end of the mesh.
    Handles<FaceHandles, float> handles;
    std::vector<std::string> kept;  ///< The copies that the last edit would have made overlap.
    std::vector<std::optional<ItemEdit>> undo;
    std::vector<std::optional<ItemEdit>> redo;

    Pose pose(const World& world) const { return world.find(placed) ? world[placed].pose : held_pose; }
    /// The chosen box where `index` is unset. Fails for a group, which has none.
    Result<std::size_t> box_index(std::optional<std::size_t> index = {}) const;
    /// Takes back a drag that is under way.
    void choose(std::size_t index);
};

/// What the panel and the console show of the item in the inspector.
struct InspectedItem {
    std::string id;
    std::string label;
    vec3 size{0};
    std::vector<Obb> boxes;  ///< In its own frame. None for a group.
    std::size_t chosen = 0;
    std::vector<vec3> knobs;  ///< Of the chosen box, in the world, by `Side`.
    PlacementRules rules;
    bool placed = false;
    bool edited = false;
    bool imported = false;
    std::vector<std::string> kept;  ///< The placed copies that the last edit has passed over.
    std::string file;               ///< Where edits are saved; empty for nowhere.
};

/// Unset while the inspector is closed.
std::optional<InspectedItem> inspected_item(const Editor& editor);
/// Opens on the first there is of: `named`, the item in hand, the one along `ray`, and the selected one.
Status open_inspector(Editor& editor, ObjectId named, const std::optional<Ray>& ray);
/// Closes it once its item has gone or another is in hand, and follows other changes to the catalogue.
void resynchronise_inspector(Editor& editor);

// The rest need it to be open.

/// An item that came from the hand goes back there.
void close_inspector(Editor& editor);
/// Saves an edit, or with none puts the item back as it came. Placed copies take the new boxes if they fit.
Status edit_inspected(Editor& editor, const std::optional<ItemEdit>& edit);
Status step_inspector_history(Editor& editor, bool back);
/// At the size that is shown. None bring back the item's own.
Status set_inspected_boxes(Editor& editor, std::vector<Obb> boxes, std::size_t chosen);
Status set_inspected_rules(Editor& editor, const PlacementRules& rules);
Status fit_inspected(Editor& editor, BoxFit fit);
Status resize_inspected(Editor& editor, float factor);
/// Moves the dragged face, or else hovers. A press takes hold of a knob, or chooses the box that it meets.
void point_at_face(Editor& editor, const Ray& ray, bool press);
Status release_face(Editor& editor);

}  // namespace diorama
