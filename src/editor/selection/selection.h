// What is selected, and all that is done to it where it stands: nudges, typed positions, groups, the gizmo.
// An edit ends a drag, but only once it is past failing: an edit that fails changes nothing.
#pragma once

#include "editor/assist/neighbours.h"
#include "editor/handles/handles.h"
#include "editor/selection/move_set.h"

namespace diorama {

struct Editor;

struct Selection {
    struct Dragged {
        MoveSet set;
        std::optional<RigidMove> move;  ///< Unset until the drag has moved it.
        bool just_moved = false;        ///< By the command that is about to be recorded.
        vec3 slid{0};                   ///< Its last shift without a turn, in the room frame.
        std::vector<Guide> guides;
    };
    /// Two corners on the floor, in the room frame.
    struct Box {
        vec3 from{0};
        vec3 to{0};

        Aabb area() const;
    };

    std::vector<ObjectId> ids;       ///< None is under another.
    std::vector<ObjectId> blockers;  ///< Of the last move.
    Aabb blocked_at;                 ///< Where that move met them, as `in_words` takes it.
    std::string refusal;             ///< Why the last move was refused, if it was.
    Handles<Gizmo, Dragged> handles;
    Handles<FaceHandles> knobs;
    std::optional<Box> box;  ///< While one is dragged out.
    bool turned = false;     ///< By the user, so a drag to a wall keeps that turn.

    bool is_dragged() const { return handles.drag || knobs.drag; }
    void toggle(ObjectId id);
    /// The first selected group, or none.
    ObjectId first_group(const World& world) const;
    /// In the room frame.
    Aabb bounds(const World& world) const;
};

void clear_selection(Editor& editor);
/// With `add`, each of `ids` is toggled. Without it, they replace the selection.
void select_objects(Editor& editor, std::span<const ObjectId> ids, bool add);
/// Drops what has gone, is empty, or has come under another selected object.
void prune_selection(Editor& editor);

// These need a selection. The moves say whether it has moved, and leave the reason in it.

/// What all the selected objects allow.
PlacementRules selection_rules(const Editor& editor);
Gizmo selection_gizmo(const Editor& editor);
bool apply_move(Editor& editor, const MoveSet& set, const MoveOutcome& outcome);
/// `way` is as someone sees it who looks along `view`. An unset `distance` is one step of the grid.
bool nudge_selection(Editor& editor, Side way, std::optional<float> distance, vec3 view);
Result<bool> rotate_selection(Editor& editor, Turn way, std::optional<float> degrees);
/// Both are for the first selected object, and the yaw is in the room frame.
bool position_selection(Editor& editor, std::optional<vec3> position, std::optional<float> yaw_degrees);
Status group_selection(Editor& editor, const std::string& name);
Status ungroup_selection(Editor& editor);
Status loosen_selection(Editor& editor, bool loose);

// The pointer, in dragging.cpp.

/// Takes hold of a handle, or selects an item and takes hold of that. False if the ray meets neither.
bool press_pointer(Editor& editor, const Ray& ray, bool add);
void hover_pointer(Editor& editor, const Ray& ray);
/// During a drag: whether the selection has moved. Unset where the ray is no drag, and no move was tried.
/// An `assisted` one snaps to neighbours, and turns a piece's back to a wall.
std::optional<bool> drag_pointer(Editor& editor, const Ray& ray, bool assisted = false);
/// Ends a drag, if there is one, where it is.
void end_drag(Editor& editor);
/// Ends it where it began.
void cancel_drag(Editor& editor);
/// After the physics, which would let a dragged prop fall.
void hold_dragged_still(Editor& editor);

// In box_selection.cpp. `end_drag` ends the box too.

/// False if the ray meets no empty floor.
bool begin_box(Editor& editor, const Ray& ray);
/// Selects what the box touches on its storey.
void drag_box(Editor& editor, const Ray& ray);

}  // namespace diorama
