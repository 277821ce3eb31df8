// Selecting and dragging built objects, such as walls. They have their own single-object selection, separate
// from the furniture's.
#pragma once

#include "editor/building/building_state.h"
#include "editor/handles/box_handles.h"

namespace diorama {

struct Editor;

/// The selected built object, or null.
const Object* selected_built(const Editor& editor);
void select_built(Editor& editor, ObjectId id);
FaceHandles shape_handles(const Object& shape);
/// The positions of a wall's handles: its two ends, then its middle.
std::array<vec3, 3> wall_knobs(const WallLine& wall);

/// Starts dragging a handle, a shape, a door, a window or (from above only) a wall. False if the ray hits
/// none.
bool press_built(Editor& editor, const Ray& ray);
/// Selects the wall that the ray hits. From the side a click only selects a wall, so that dragging on one
/// still turns the view.
void select_wall_along(Editor& editor, const Ray& ray);
void drag_built(Editor& editor, const Ray& ray);
void end_built_drag(Editor& editor);
/// Ends any drag, discards unfinished sketches, and clears the selection.
void put_building_tools_down(Editor& editor);
/// Call after every command. Also moves a built object that was selected by name from the furniture selection
/// to this one.
void resynchronise_building(Editor& editor);

}  // namespace diorama
