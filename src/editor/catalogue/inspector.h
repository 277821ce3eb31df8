// The inspector edits a catalogue item's collision boxes and placement rules, using a placed copy or the item
// in hand. These edits change the user's catalogue, not the level, so the inspector has its own undo history.
#pragma once

#include "editor/catalogue/item_boxes.h"
#include "editor/handles/handles.h"
#include "editor/items/item.h"
#include "formats/catalogue_file.h"

namespace diorama {

struct Editor;

struct Inspector {
    std::string id;   ///< The item's catalogue id.
    ObjectId placed;  ///< The inspected copy. Empty for the item in hand, which is drawn at `held_pose`.
    Pose held_pose;
    Item item;
    std::uint64_t revision = 0;  ///< The catalogue's revision when `item` was made.
    vec3 size_ratio{1};          ///< The placed copy's size divided by the catalogue item's.
    std::vector<Obb> boxes;      ///< At the displayed size. During a drag, newer than the catalogue's.
    std::size_t chosen = 0;
    /// In the item's local space. The payload is the move that would put the face at the edge of the mesh.
    Handles<FaceHandles, float> handles;
    /// Copies that kept their old boxes, since the last edit's would overlap.
    std::vector<std::string> kept;
    std::vector<std::optional<ItemEdit>> undo;
    std::vector<std::optional<ItemEdit>> redo;

    Pose pose(const World& world) const { return world.find(placed) ? world[placed].pose : held_pose; }
    /// Validates `index`, which defaults to the chosen box. Fails for a group, which has no boxes.
    Result<std::size_t> box_index(std::optional<std::size_t> index = {}) const;
    /// Chooses a box, and cancels any drag in progress.
    void choose(std::size_t index);
};

/// What the panel and the console show of the item in the inspector.
struct InspectedItem {
    std::string id;
    std::string label;
    vec3 size{0};
    std::vector<Obb> boxes;  ///< In local space. Empty for a group.
    std::size_t chosen = 0;
    std::vector<vec3> knobs;  ///< The chosen box's knobs in world space, indexed by `Side`.
    PlacementRules rules;
    bool placed = false;
    bool edited = false;
    bool imported = false;
    std::vector<std::string> kept;  ///< The placed copies that the last edit skipped.
    std::string file;               ///< Where edits are saved. Empty if they are not.
};

/// Unset while the inspector is closed.
std::optional<InspectedItem> inspected_item(const Editor& editor);
/// Opens the inspector on the first of these that exists: `named`, the item in hand, the item along `ray`,
/// and the selected item.
Status open_inspector(Editor& editor, ObjectId named, const std::optional<Ray>& ray);
/// Closes the inspector if its item is gone or another is in hand. Otherwise applies any catalogue changes.
void resynchronise_inspector(Editor& editor);

// The remaining functions require an open inspector.

/// Closes the inspector. An item that came from the hand goes back there.
void close_inspector(Editor& editor);
/// Saves an edit, or restores the original item if `edit` is unset. Placed copies get the new boxes if they
/// fit.
Status edit_inspected(Editor& editor, const std::optional<ItemEdit>& edit);
Status step_inspector_history(Editor& editor, bool back);
/// `boxes` are at the displayed size. An empty list restores the item's original boxes.
Status set_inspected_boxes(Editor& editor, std::vector<Obb> boxes, std::size_t chosen);
Status set_inspected_rules(Editor& editor, const PlacementRules& rules);
Status fit_inspected(Editor& editor, BoxFit fit);
Status resize_inspected(Editor& editor, float factor);
/// Moves the dragged face, or updates the hover. A press grabs a knob, or chooses the box that the ray hits.
void point_at_face(Editor& editor, const Ray& ray, bool press);
Status release_face(Editor& editor);

}  // namespace diorama
