// The knobs on the faces of the one selected item, which stretch it.
#pragma once

#include "editor/handles/handles.h"

namespace diorama {

struct Editor;

/// For someone who looks along `sight`. Unset unless one item is selected.
std::optional<FaceHandles> size_knobs(const Editor& editor, vec3 sight);
/// False if the ray meets none. `end_drag` lets go.
bool press_size_knob(Editor& editor, const Ray& ray);
void hover_size_knobs(Editor& editor, const Ray& ray);
/// To a whole centimetre, or until the face is flush against something.
void drag_size_knob(Editor& editor, const Ray& ray);

}  // namespace diorama
