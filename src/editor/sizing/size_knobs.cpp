#include "editor/sizing/size_knobs.h"

#include "editor/editor.h"
#include "editor/sizing/stretch.h"

namespace diorama {

std::optional<FaceHandles> size_knobs(const Editor& editor, vec3 sight) {
    constexpr float knob_size = 0.07F;
    constexpr float steepest_cosine = 0.9F;
    const std::vector<ObjectId>& ids = editor.state.selection.ids;
    if (ids.size() != 1 || editor.world[ids.front()].kind == Kind::sphere) return std::nullopt;
    FaceHandles knobs{own_box(editor.world, ids.front()), knob_size};
    // A knob that faces the viewer could not be steered, and would lie where the item is gripped to move it.
    for (std::size_t face = 0; face < knobs.faces.size(); ++face) {
        const vec3 outward = face_axis(knobs.box, static_cast<Side>(face)).direction;
        knobs.faces[face] = std::abs(glm::dot(outward, sight)) < steepest_cosine;
    }
    if (editor.rules_of(ids.front()).sides[index_of(Side::bottom)]) knobs.faces.reset(index_of(Side::bottom));
    return knobs;
}

bool press_size_knob(Editor& editor, const Ray& ray) {
    end_drag(editor);
    const auto knobs = size_knobs(editor, ray.direction);
    const auto face = knobs ? handle_at(*knobs, ray) : std::nullopt;
    if (!face || !editor.state.selection.knobs.grab(*knobs, *face, ray)) return false;
    editor.history.begin_gesture();
    return true;
}

void hover_size_knobs(Editor& editor, const Ray& ray) {
    Selection& selection = editor.state.selection;
    selection.knobs.hovered.reset();
    if (const auto knobs = size_knobs(editor, ray.direction)) selection.knobs.hover(*knobs, ray);
    if (selection.knobs.hovered) selection.handles.hovered.reset();
}

void drag_size_knob(Editor& editor, const Ray& ray) {
    constexpr float step = 0.01F;
    World& world = editor.world;
    Selection& selection = editor.state.selection;
    if (!selection.knobs.move(ray)) return;
    const auto& drag = *selection.knobs.drag;
    const ObjectId id = selection.ids.front();
    const int axis = axis_of(drag.handle);
    vec3 size = 2.0F * own_box(world, id).half_size;
    const float first = 2 * drag.widget.box.half_size[axis];
    if (size[axis] == first && std::abs(drag.to - drag.from) < step) return;
    float growth = std::max(std::round((first + drag.to - drag.from) / step), 1.0F) * step - size[axis];
    if (growth > 0)
        growth = room_to_grow(world, editor.rules_of, editor.state.stacks, id, drag.handle, growth);
    size[axis] += growth;
    const auto stretched = stretch(world, editor.rules_of, editor.state.stacks, id, size, drag.handle);
    selection.refusal = stretched ? stretched->refusal : stretched.error().message;
    selection.blockers = stretched ? stretched->blockers : std::vector<ObjectId>();
    editor.state.stacks.accept_changes();
    editor.history.name_step(world[id].name);
}

}  // namespace diorama
