#include "world/scene_graph.h"

#include <algorithm>

namespace diorama {

SceneGraph::SceneGraph(Slots slots) : slots_(slots.generations.size()), free_slots_(std::move(slots.free)) {
    for (std::size_t i = 0; i < slots_.size(); ++i) slots_[i].generation = slots.generations[i];
}

void SceneGraph::put_back(Object object) {
    std::unique_ptr<Object>& kept = slots_[object.id.slot].object;
    kept = std::make_unique<Object>(std::move(object));
    in_order_.push_back(kept.get());
    by_name_.emplace(kept->name, kept->id);
}

SceneGraph::Slots SceneGraph::slots() const {
    // Every member is named, so that a new one cannot be forgotten here or in `put_back`.
    const auto& [all, free_slots, in_order, by_name] = *this;
    Slots slots{std::vector<std::uint32_t>(all.size()), free_slots};
    std::ranges::transform(all, slots.generations.begin(), &Slot::generation);
    return slots;
}

Object* SceneGraph::find(ObjectId id) const {
    if (id.slot >= slots_.size() || slots_[id.slot].generation != id.generation) return nullptr;
    return slots_[id.slot].object.get();
}

Object* SceneGraph::find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : find(found->second);
}

bool SceneGraph::is_within(ObjectId id, ObjectId ancestor) const {
    while (id && id != ancestor) id = (*this)[id].parent;
    return static_cast<bool>(id);
}

Status SceneGraph::check_name(std::string_view name) const {
    if (Status text = check_name_text(name); !text) return text;
    if (find(name)) return fail("there is already an object named '{}'", name);
    return {};
}

int SceneGraph::height(ObjectId id) const {
    int below = 0;
    for (const ObjectId child : (*this)[id].children) below = std::max(below, height(child));
    return below + 1;
}

Status SceneGraph::check_parent(ObjectId id, ObjectId parent) const {
    if (!parent) return {};
    if (id && is_within(parent, id)) return fail("'{}' cannot be put under itself", (*this)[id].name);
    int depth = id ? height(id) : 1;
    for (ObjectId above = parent; above; above = (*this)[above].parent) ++depth;
    if (depth > deepest_nesting) return fail("objects can be nested at most {} deep", deepest_nesting);
    return {};
}

Object& SceneGraph::add(ObjectSpec spec, ObjectId parent) {
    if (free_slots_.empty()) {
        free_slots_.push_back(static_cast<std::uint32_t>(slots_.size()));
        slots_.emplace_back();
    }
    const std::uint32_t index = free_slots_.back();
    free_slots_.pop_back();
    Slot& slot = slots_[index];
    slot.object = std::make_unique<Object>(Object{std::move(spec), {index, ++slot.generation}});
    Object& object = *slot.object;
    object.previous_pose = object.pose;
    in_order_.push_back(&object);
    by_name_.emplace(object.name, object.id);
    set_parent(object.id, parent);
    return object;
}

void SceneGraph::remove_family(ObjectId id) {
    set_parent(id, {});
    // Comparing addresses alone is many times as fast, and a scene may remove thousands of parts one by one.
    if (const Object* alone = find(id); alone->children.empty()) {
        std::erase(in_order_, alone);
    } else {
        std::erase_if(in_order_, [&](const Object* object) { return is_within(object->id, id); });
    }
    const std::size_t first_freed = free_slots_.size();
    visit_family(id, [&](const Object& object) {
        by_name_.erase(object.name);
        free_slots_.push_back(object.id.slot);
    });
    for (std::size_t i = first_freed; i < free_slots_.size(); ++i) slots_[free_slots_[i]].object.reset();
}

void SceneGraph::rename(ObjectId id, std::string name) {
    Object& object = (*this)[id];
    by_name_.erase(object.name);
    object.name = std::move(name);
    by_name_.emplace(object.name, id);
}

void SceneGraph::set_rank(ObjectId id, std::size_t rank) {
    const Object* object = find(id);
    std::erase(in_order_, object);
    in_order_.insert(in_order_.begin() + static_cast<std::ptrdiff_t>(std::min(rank, in_order_.size())),
                     object);
}

void SceneGraph::set_parent(ObjectId id, ObjectId parent) {
    Object& object = (*this)[id];
    if (object.parent) std::erase((*this)[object.parent].children, id);
    object.parent = parent;
    if (parent) (*this)[parent].children.push_back(id);
}

}  // namespace diorama
