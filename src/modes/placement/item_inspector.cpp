// The inspector's state: what it shows, and how an edit reaches the catalogue and the placed copies.
#include "modes/placement/item_inspector.h"

#include <algorithm>

#include "core/json.h"
#include "formats/text_file.h"
#include "modes/placement/item_boxes.h"
#include "modes/placement/obstacles.h"

namespace diorama {

void ItemInspector::catch_up() {
    if (!subject_) return;
    const bool gone = subject_->placed && !world_.find(subject_->placed);
    if (gone || host_.held() || (subject_->revision != catalogue_.revision() && !refresh(*subject_))) close();
}

Status ItemInspector::refresh(Subject& subject) {
    if (!catalogue_.find(subject.id)) return fail("'{}' is not in the catalogue", subject.id);
    auto item = catalogue_.item(subject.id, std::nullopt);
    if (!item) return item.error();
    subject.item = std::move(*item);
    const Object& root = subject.item.objects.front();
    // A scene file can give any object an item's id.
    if (subject.placed && world_[subject.placed].kind != root.kind)
        return fail("'{}' is not a copy of '{}'", world_[subject.placed].name, subject.id);
    subject.revision = catalogue_.revision();
    subject.size_ratio = subject.placed ? world_[subject.placed].size.x / root.size.x : 1;
    subject.boxes = scaled_boxes(root.boxes, subject.size_ratio);
    subject.chosen = std::min(subject.chosen, std::max<std::size_t>(subject.boxes.size(), 1) - 1);
    subject.drag.reset();
    return {};
}

Pose ItemInspector::pose() const {
    const Object* placed = world_.find(subject_->placed);
    return placed != nullptr ? placed->pose : subject_->pose;
}

std::optional<ItemEdit> ItemInspector::saved_edit() const {
    const auto found = catalogue_.own().edits.find(subject_->id);
    return found == catalogue_.own().edits.end() ? std::nullopt : std::optional(found->second);
}

ItemEdit ItemInspector::present_edit() const {
    return saved_edit().value_or(ItemEdit{subject_->item.rules});
}

Status ItemInspector::apply(const std::optional<ItemEdit>& edit) {
    Status saved = catalogue_.change_own([&](CatalogueFile& own) {
        own.edits.erase(subject_->id);
        if (edit) own.edits.emplace(subject_->id, *edit);
        return Status();
    });
    if (!saved) return saved;
    if (Status fresh = refresh(*subject_); !fresh) return fresh;
    update_copies();
    return {};
}

Reply ItemInspector::commit(const std::optional<ItemEdit>& edit) {
    std::optional<ItemEdit> before = saved_edit();
    if (const Status applied = apply(edit); !applied) return applied.error();
    subject_->undo.push_back(std::move(before));
    subject_->redo.clear();
    return describe();
}

Reply ItemInspector::commit_boxes(std::vector<Obb> shown, std::size_t chosen) {
    ItemEdit edit = present_edit();
    edit.boxes = scaled_boxes(std::move(shown), 1 / subject_->size_ratio);
    Reply reply = commit(edit);
    if (!reply) return reply;
    subject_->chosen = std::min(chosen, subject_->boxes.size() - 1);
    return describe();
}

void ItemInspector::update_copies() {
    const Object& root = subject_->item.objects.front();
    subject_->kept.clear();
    if (root.kind != Kind::model) return;
    for (const Object* copy : world_.objects()) {
        if (copy->item != root.item || copy->model_file.filename() != root.model_file.filename()) continue;
        Object changed = *copy;
        changed.boxes = scaled_boxes(root.boxes, copy->size.x / root.size.x);
        ItemObstacles obstacles(world_, {copy->id});
        const std::vector<ObjectId> before = obstacles.overlapping({copy, 1});
        const auto is_new = [&](ObjectId id) { return std::ranges::find(before, id) == before.end(); };
        if (std::ranges::any_of(obstacles.overlapping({&changed, 1}), is_new)) {
            subject_->kept.push_back(copy->name);
        } else {
            world_.set_boxes(copy->id, std::move(changed.boxes));
        }
    }
    host_.reshaped();
}

/// The ray is in the item's frame, here and in `move_handle`.
void ItemInspector::take_handle(const Ray& ray) {
    Subject& subject = *subject_;
    const Obb& box = subject.boxes[subject.chosen];
    subject.lit = handle_under(box, ray, style_.size);
    if (!subject.lit) {
        subject.chosen = box_under(subject.boxes, ray).value_or(subject.chosen);
        return;
    }
    const Ray axis = face_axis(box, *subject.lit);
    const auto along = nearest_along(axis, ray);
    if (!along) return;
    const Object& root = subject.item.objects.front();
    float mesh_ends = std::numeric_limits<float>::lowest();
    for (const vec3 position : root.model->positions) {
        const vec3 shown = position * root.size * subject.size_ratio;
        mesh_ends = std::max(mesh_ends, glm::dot(shown - axis.origin, axis.direction));
    }
    subject.drag = FaceDrag{*subject.lit, box, *along, mesh_ends};
}

void ItemInspector::move_handle(const Ray& ray) {
    Subject& subject = *subject_;
    if (!subject.drag) {
        subject.lit = handle_under(subject.boxes[subject.chosen], ray, style_.size);
        return;
    }
    const FaceDrag& drag = *subject.drag;
    const auto along = nearest_along(face_axis(drag.box, drag.face), ray);
    if (!along) return;
    constexpr float longest_drag = 10;
    float outward = std::round(std::clamp(*along - drag.taken_at, -longest_drag, longest_drag) * 1000) / 1000;
    // No hand finds the end of the mesh to the millimetre, and an item sits flush only if a face is there.
    if (outward != 0 && std::abs(outward - drag.mesh_ends) < style_.size / 4) outward = drag.mesh_ends;
    subject.boxes[subject.chosen] = with_face_moved(drag.box, drag.face, outward);
}

void ItemInspector::draw(Frame& frame, const DrawContext& context) const {
    if (!subject_) return;
    const Subject& subject = *subject_;
    if (!subject.placed) {
        const std::size_t first = frame.items.size();
        for (const Object& object : subject.item.objects)
            add_draw_items(object, subject.pose * object.pose, frame.items);
        for (DrawItem& item : std::span(frame.items).subspan(first)) item.fixed = false;
    }
    if (!context.overlays || subject.boxes.empty()) return;
    for (const Obb& box : subject.boxes) {
        draw_box(frame, pose() * box, vec4(style_.box_color, 0.4F), true);
        draw_box(frame, pose() * box, vec4(style_.box_color, 1));
    }
    const Obb chosen = pose() * subject.boxes[subject.chosen];
    draw_box(frame, chosen, vec4(style_.color, 1), true);
    draw_handles(frame, chosen, subject.lit, style_);
}

std::optional<Report::Line> ItemInspector::notice() const {
    if (!subject_ || subject_->kept.empty()) return std::nullopt;
    const std::vector<std::string>& kept = subject_->kept;
    const std::string others = kept.size() == 1 ? "" : fmt::format(" and {} more", kept.size() - 1);
    return Report::Line{
        fmt::format("The old boxes stay on {}{}: these would overlap something.", kept[0], others),
        Report::Severity::bad};
}

Json ItemInspector::describe() const {
    if (!subject_) return {{"id", nullptr}};
    const Subject& subject = *subject_;
    const PlacementRules& rules = subject.item.rules;
    Json boxes = Json::array();
    for (const Obb& box : subject.boxes) {
        Json& entry = boxes.emplace_back();
        entry["at"] = json_of(box.pose.position);
        entry["rot"] = json_of(box.pose.rotation);
        entry["size"] = json_of(box.half_size * 2.0F);
    }
    Json sides = Json::array();
    Json handles = Json::object();
    for (std::size_t i = 0; i < side_names.size(); ++i) {
        if (rules.sides[i]) sides.push_back(side_names[i]);
        if (subject.boxes.empty()) continue;
        const Ray axis = face_axis(pose() * subject.boxes[subject.chosen], static_cast<Side>(i));
        handles[std::string(side_names[i])] = json_of(axis.at(style_.size));
    }
    Aabb bounds;
    for (const Object& object : subject.item.objects) {
        if (const auto box = object.box()) bounds.add(box->bounds());
    }
    const auto& own = catalogue_.own().items;
    Json reply{{"id", subject.id}, {"label", subject.item.label}};
    reply["size"] = json_of(bounds.size());
    reply["boxes"] = std::move(boxes);
    reply["chosen"] = subject.chosen + 1;
    reply["handles"] = std::move(handles);
    reply["sides"] = std::move(sides);
    reply["turn_step"] = json_of(rules.turn_step_degrees);
    reply["upright"] = rules.upright;
    reply["faces_outward"] = rules.faces_outward;
    reply["placed"] = static_cast<bool>(subject.placed);
    reply["edited"] = catalogue_.own().edits.contains(subject.id);
    reply["imported"] = std::ranges::find(own, subject.id, &CatalogueEntry::id) != own.end();
    reply["kept"] = subject.kept;
    reply["file"] = text_or_null(path_text(catalogue_.own_file()));
    return reply;
}

}  // namespace diorama
