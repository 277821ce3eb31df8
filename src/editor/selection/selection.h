// The selection, and the edits made to it in place: nudges, typed positions, grouping and the gizmo. An edit
// that fails changes nothing, so an edit ends a drag only once it is sure to succeed.
#pragma once

#include "editor/assist/neighbours.h"
#include "editor/handles/handles.h"
#include "editor/selection/move_set.h"

namespace diorama {

struct Editor;

struct Selection {
    struct Dragged {
        MoveSet set;
        std::optional<RigidMove> move;  ///< Unset until the drag has moved the set.
        bool just_moved = false;        ///< The command about to be recorded has moved the set.
        vec3 slid{0};                   ///< The last shift without a rotation, in the room frame.
        std::vector<Guide> guides;
    };
    /// A box selection: two corners on the floor, in the room frame.
    struct Box {
        vec3 from{0};
        vec3 to{0};

        Aabb area() const;
    };

    std::vector<ObjectId> ids;       ///< No object here is a descendant of another.
    std::vector<ObjectId> blockers;  ///< The objects that blocked the last move.
    Aabb blocked_at;                 ///< Where the last move met its blockers, for `in_words`.
    std::string refusal;             ///< Why the last move was refused, if it was.
    Handles<Gizmo, Dragged> handles;
    Handles<FaceHandles> knobs;
    std::optional<Box> box;  ///< Set during a box selection.
    bool turned = false;     ///< The user has rotated it, so a drag to a wall keeps the rotation.

    bool is_dragged() const { return handles.drag || knobs.drag; }
    void toggle(ObjectId id);
    /// The first selected group, or none.
    ObjectId first_group(const World& world) const;
    /// The selection's AABB, in the room frame.
    Aabb bounds(const World& world) const;
};

void clear_selection(Editor& editor);
/// With `add`, each of `ids` is toggled. Without it, they replace the selection.
void select_objects(Editor& editor, std::span<const ObjectId> ids, bool add);
/// Deselects objects that are gone, are empty, or have become descendants of another selected object.
void prune_selection(Editor& editor);

// These functions require a selection. The moves return whether it moved, and store any reason in `refusal`.

/// What all the selected objects allow.
PlacementRules selection_rules(const Editor& editor);
Gizmo selection_gizmo(const Editor& editor);
bool apply_move(Editor& editor, const MoveSet& set, const MoveOutcome& outcome);
/// `way` is relative to a viewer who looks along `view`. `distance` defaults to one grid step.
bool nudge_selection(Editor& editor, Side way, std::optional<float> distance, vec3 view);
Result<bool> rotate_selection(Editor& editor, Turn way, std::optional<float> degrees);
/// Moves the selection so that its first object has this position and yaw. The yaw is in the room frame.
bool position_selection(Editor& editor, std::optional<vec3> position, std::optional<float> yaw_degrees);
Status group_selection(Editor& editor, const std::string& name);
Status ungroup_selection(Editor& editor);
Status loosen_selection(Editor& editor, bool loose);

// The pointer, in dragging.cpp.

/// Grabs a handle, or selects an item and grabs it. False if the ray hits neither.
bool press_pointer(Editor& editor, const Ray& ray, bool add);
void hover_pointer(Editor& editor, const Ray& ray);
/// Continues a drag, and returns whether the selection moved. Unset if no move was tried. An `assisted` drag
/// snaps to neighbours, and turns an item's back to a wall.
std::optional<bool> drag_pointer(Editor& editor, const Ray& ray, bool assisted = false);
/// Ends any drag, keeping its result.
void end_drag(Editor& editor);
/// Ends any drag, and moves the selection back to where it began.
void cancel_drag(Editor& editor);
/// Call after the physics, which would otherwise let a dragged prop fall.
void hold_dragged_still(Editor& editor);

// Box selection, in box_selection.cpp. `end_drag` also ends a box selection.

/// Starts a box selection. False if the ray does not hit empty floor.
bool begin_box(Editor& editor, const Ray& ray);
/// Selects what the box touches on its storey.
void drag_box(Editor& editor, const Ray& ray);

}  // namespace diorama
