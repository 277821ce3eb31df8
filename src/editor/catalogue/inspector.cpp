#include "editor/catalogue/inspector.h"

#include <algorithm>

#include "editor/editor.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

Inspector& opened(const Editor& editor) {
    assert(editor.state.inspector);
    return *editor.state.inspector;
}

Error no_boxes_of_its_own() {
    return fail("a group has no boxes or size of its own; inspect one of its members");
}

/// Makes its item from the catalogue again.
Status refresh(Editor& editor, Inspector& inspector) {
    if (!editor.catalogue.find(inspector.id)) return fail("'{}' is not in the catalogue", inspector.id);
    auto item = editor.catalogue.item(inspector.id, std::nullopt);
    if (!item) return item.error();
    inspector.item = std::move(*item);
    const Object& root = inspector.item.objects.front();
    const Object* placed = editor.world.find(inspector.placed);
    // A scene file can give any object an item's id.
    if (placed && placed->kind != root.kind)
        return fail("'{}' is not a copy of '{}'", placed->name, inspector.id);
    inspector.revision = editor.catalogue.revision();
    inspector.size_ratio = placed ? placed->size / root.size : vec3(1);
    inspector.boxes = scaled_boxes(root.boxes, inspector.size_ratio);
    inspector.chosen = std::min(inspector.chosen, std::max<std::size_t>(inspector.boxes.size(), 1) - 1);
    inspector.handles.drag.reset();
    return {};
}

std::optional<ItemEdit> saved_edit(const Editor& editor) {
    const auto& edits = editor.catalogue.own().edits;
    const auto found = edits.find(opened(editor).id);
    return found == edits.end() ? std::nullopt : std::optional(found->second);
}

ItemEdit present_edit(const Editor& editor) {
    return editor.catalogue.edit_of(opened(editor).id).value_or(ItemEdit{opened(editor).item.rules});
}

void update_copies(Editor& editor) {
    World& world = editor.world;
    Inspector& inspector = opened(editor);
    const Object& root = inspector.item.objects.front();
    inspector.kept.clear();
    if (root.kind != Kind::model) return;
    for (const Object* copy : world.objects()) {
        if (copy->item != root.item || copy->model_file.filename() != root.model_file.filename()) continue;
        Object changed = *copy;
        changed.boxes = scaled_boxes(root.boxes, copy->size / root.size);
        ItemObstacles obstacles(world, {copy->id});
        const std::vector<ObjectId> before = obstacles.overlapping({copy, 1});
        const auto is_new = [&](ObjectId id) { return std::ranges::find(before, id) == before.end(); };
        if (std::ranges::any_of(obstacles.overlapping({&changed, 1}), is_new)) {
            inspector.kept.push_back(copy->name);
        } else {
            world.set_boxes(copy->id, std::move(changed.boxes));
        }
    }
    editor.state.misfits.look_at_all(world, editor.rules_of);
}

/// Saves the edit, and puts the one that it replaces on `reverse`.
Status save_edit(Editor& editor, const std::optional<ItemEdit>& edit,
                 std::vector<std::optional<ItemEdit>>& reverse) {
    Inspector& inspector = opened(editor);
    std::optional<ItemEdit> before = saved_edit(editor);
    Status status = editor.catalogue.change_own([&](CatalogueFile& own) {
        own.edits.erase(inspector.id);
        if (edit) own.edits.emplace(inspector.id, *edit);
        return Status();
    });
    if (status) status = refresh(editor, inspector);
    if (!status) return status;
    update_copies(editor);
    reverse.push_back(std::move(before));
    return {};
}

/// How far the mesh reaches along an axis of the item's frame.
float mesh_extent(const Inspector& inspector, const Ray& axis) {
    const Object& root = inspector.item.objects.front();
    float extent = std::numeric_limits<float>::lowest();
    for (const vec3 position : root.model->positions)
        extent = std::max(
            extent, glm::dot(position * root.size * inspector.size_ratio - axis.origin, axis.direction));
    return extent;
}

}  // namespace

Result<std::size_t> Inspector::box_index(std::optional<std::size_t> index) const {
    if (boxes.empty()) return no_boxes_of_its_own();
    if (index.value_or(chosen) >= boxes.size()) return fail("its last box is number {}", boxes.size());
    return index.value_or(chosen);
}

void Inspector::choose(std::size_t index) {
    assert(index < boxes.size());
    if (const auto drag = std::exchange(handles.drag, std::nullopt)) boxes[chosen] = drag->widget.box;
    chosen = index;
}

std::optional<InspectedItem> inspected_item(const Editor& editor) {
    if (!editor.state.inspector) return std::nullopt;
    const Inspector& inspector = *editor.state.inspector;
    Aabb bounds;
    for (const Object& object : inspector.item.objects) {
        if (const auto box = object.box()) bounds.add(box->bounds());
    }
    std::vector<vec3> knobs;
    for (std::size_t i = 0; i < side_names.size() && !inspector.boxes.empty(); ++i) {
        const Obb chosen = inspector.pose(editor.world) * inspector.boxes[inspector.chosen];
        knobs.push_back(face_axis(chosen, static_cast<Side>(i)).at(editor.settings.handles.knob_size));
    }
    const CatalogueFile& own = editor.catalogue.own();
    return InspectedItem{inspector.id,
                         inspector.item.label,
                         bounds.size(),
                         inspector.boxes,
                         inspector.chosen,
                         knobs,
                         inspector.item.rules,
                         static_cast<bool>(inspector.placed),
                         own.edits.contains(inspector.id),
                         std::ranges::find(own.items, inspector.id, &CatalogueEntry::id) != own.items.end(),
                         inspector.kept,
                         path_text(editor.catalogue.own_file())};
}

Status open_inspector(Editor& editor, ObjectId named, const std::optional<Ray>& ray) {
    const World& world = editor.world;
    std::optional<Hand>& hand = editor.state.hand;
    const std::vector<ObjectId>& selected = editor.state.selection.ids;
    const auto hit = ray ? pointed_at(world, *ray, PointerFilter::all, {}) : std::nullopt;
    Inspector inspector;
    if (named) {
        inspector = {world[named].item, named};
    } else if (hand && (hand->grabbed || editor.preview().snap)) {
        inspector = {hand->item.objects.front().item, hand->grabbed,
                     editor.preview().snap.value_or(Snap{}).pose};
    } else if (hit && world[hit->object].kind == Kind::model) {
        // Not the whole item, or a chair of a set could not be reached.
        inspector = {world[hit->object].item, hit->object};
    } else if (hand) {
        return fail("aim the item at a surface first");
    } else if (selected.size() == 1) {
        inspector = {world[selected.front()].item, selected.front()};
    } else {
        return fail("there is no placed item there, and none is in hand or selected");
    }
    if (inspector.id.empty()) return fail("it is not from the catalogue; import its model, and place that");
    if (Status fresh = refresh(editor, inspector); !fresh) return fresh;
    hand.reset();
    editor.state.inspector = std::move(inspector);
    return {};
}

void resynchronise_inspector(Editor& editor) {
    std::optional<Inspector>& inspector = editor.state.inspector;
    if (!inspector) return;
    const bool gone = inspector->placed && !editor.world.find(inspector->placed);
    const bool stale = inspector->revision != editor.catalogue.revision();
    if (gone || editor.state.hand || (stale && !refresh(editor, *inspector))) inspector.reset();
}

void close_inspector(Editor& editor) {
    if (!opened(editor).placed) take_in_hand(editor, {.item = std::move(opened(editor).item)});
    editor.state.inspector.reset();
}

Status edit_inspected(Editor& editor, const std::optional<ItemEdit>& edit) {
    Status saved = save_edit(editor, edit, opened(editor).undo);
    if (saved) opened(editor).redo.clear();
    return saved;
}

Status step_inspector_history(Editor& editor, bool back) {
    Inspector& inspector = opened(editor);
    auto& from = back ? inspector.undo : inspector.redo;
    if (from.empty()) return fail("there is no edit to {}", back ? "undo" : "redo");
    Status saved = save_edit(editor, from.back(), back ? inspector.redo : inspector.undo);
    if (saved) from.pop_back();
    return saved;
}

Status set_inspected_boxes(Editor& editor, std::vector<Obb> boxes, std::size_t chosen) {
    Inspector& inspector = opened(editor);
    ItemEdit edit = present_edit(editor);
    edit.boxes = scaled_boxes(std::move(boxes), 1.0F / inspector.size_ratio);
    Status saved = edit_inspected(editor, edit);
    if (saved) inspector.chosen = std::min(chosen, inspector.boxes.size() - 1);
    return saved;
}

Status set_inspected_rules(Editor& editor, const PlacementRules& rules) {
    ItemEdit edit = present_edit(editor);
    edit.rules = rules;
    return edit_inspected(editor, edit);
}

Status fit_inspected(Editor& editor, BoxFit fit) {
    const Inspector& inspector = opened(editor);
    const Object& root = inspector.item.objects.front();
    if (!root.model) return no_boxes_of_its_own();
    const std::vector<Obb> boxes = fitted_boxes(*root.model, fit, inspector.pose(editor.world).rotation);
    return set_inspected_boxes(editor, scaled_boxes(boxes, root.size * inspector.size_ratio), 0);
}

Status resize_inspected(Editor& editor, float factor) {
    assert(factor > 0);
    const Object& root = opened(editor).item.objects.front();
    if (!root.model) return no_boxes_of_its_own();
    ItemEdit edit = present_edit(editor);
    edit.scale *= factor;
    edit.boxes = scaled_boxes(edit.boxes, vec3(factor));
    const float across = glm::length(root.model->bounds.size()) * root.size.x * factor;
    if (across < 0.002F || across > largest_item ||
        std::max(edit.scale, 1 / edit.scale) > largest_item_scale) {
        return fail("an item is 2 mm to {} m across, and at most {} times larger or smaller than it came",
                    largest_item, largest_item_scale);
    }
    return edit_inspected(editor, edit);
}

void point_at_face(Editor& editor, const Ray& ray, bool press) {
    Inspector& inspector = opened(editor);
    assert(inspector.box_index());
    auto& handles = inspector.handles;
    const Pose pose = inspector.pose(editor.world);
    const Ray local{pose.local_point(ray.origin), pose.local_direction(ray.direction)};
    const FaceHandles knobs{inspector.boxes[inspector.chosen], editor.settings.handles.knob_size};
    if (!handles.drag) {
        handles.hover(knobs, local);
        if (!press) return;
        if (const auto face = handles.hovered) {
            handles.grab(knobs, *face, local, mesh_extent(inspector, face_axis(knobs.box, *face)));
        } else {
            inspector.chosen = box_under(inspector.boxes, local).value_or(inspector.chosen);
        }
    } else if (handles.move(local)) {
        constexpr float longest_drag = 10;
        const auto& [start, face, from, to, mesh_end] = *handles.drag;
        float outward = std::round(std::clamp(to - from, -longest_drag, longest_drag) * 1000) / 1000;
        // It snaps to the end of the mesh, since an item sits flush only if a face is exactly there.
        if (outward != 0 && std::abs(outward - mesh_end) < knobs.size / 4) outward = mesh_end;
        inspector.boxes[inspector.chosen] = with_face_moved(start.box, face, outward);
    }
}

Status release_face(Editor& editor) {
    Inspector& inspector = opened(editor);
    const auto drag = std::exchange(inspector.handles.drag, std::nullopt);
    if (!drag || inspector.boxes[inspector.chosen].half_size == drag->widget.box.half_size) return {};
    std::vector<Obb> dragged = inspector.boxes;
    inspector.boxes[inspector.chosen] = drag->widget.box;  // In case the edit fails.
    return set_inspected_boxes(editor, std::move(dragged), inspector.chosen);
}

}  // namespace diorama
