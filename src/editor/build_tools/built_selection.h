// Selecting and dragging what is built. It is not furniture, so it has a selection of its own, of one object.
#pragma once

#include "editor/building/building_state.h"
#include "editor/handles/box_handles.h"

namespace diorama {

struct Editor;

/// Null for none.
const Object* selected_built(const Editor& editor);
void select_built(Editor& editor, ObjectId id);
FaceHandles shape_handles(const Object& shape);
/// Of a wall's handles: its two ends, then its middle.
std::array<vec3, 3> wall_knobs(const WallLine& wall);

/// Takes hold of a handle, a shape, a door or a window, or from above of a wall. False if it meets none.
bool press_built(Editor& editor, const Ray& ray);
/// From the side, a click only selects a wall, so that a drag that starts on one still turns the view.
void select_wall_along(Editor& editor, const Ray& ray);
void drag_built(Editor& editor, const Ray& ray);
void end_built_drag(Editor& editor);
/// Ends a drag, and forgets what the tools have begun and what is selected.
void put_building_tools_down(Editor& editor);
/// After any command. What is built and has been selected by name comes over from the other selection.
void resynchronise_building(Editor& editor);

}  // namespace diorama
