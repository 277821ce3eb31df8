// The knobs on the faces of the one selected item, which stretch it.
#pragma once

#include "editor/handles/handles.h"

namespace diorama {

struct Editor;

/// The knobs for a viewer who looks along `sight`. Unset unless exactly one item is selected.
std::optional<FaceHandles> size_knobs(const Editor& editor, vec3 sight);
/// Grabs a knob. False if the ray hits none. `end_drag` releases it.
bool press_size_knob(Editor& editor, const Ray& ray);
void hover_size_knobs(Editor& editor, const Ray& ray);
/// Drags the face in whole centimetres, or until it is flush against something.
void drag_size_knob(Editor& editor, const Ray& ray);

}  // namespace diorama
