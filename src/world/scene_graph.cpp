#include "world/scene_graph.h"

#include <algorithm>
#include <charconv>

namespace diorama {

SceneGraph::SceneGraph(Slots slots) : slots_(slots.generations.size()), free_slots_(std::move(slots.free)) {
    for (std::size_t i = 0; i < slots_.size(); ++i) slots_[i].generation = slots.generations[i];
}

void SceneGraph::put_back(Object object) {
    std::unique_ptr<Object>& kept = slots_[object.id.slot].object;
    kept = std::make_unique<Object>(std::move(object));
    in_order_.push_back(kept.get());
    lists_.insert(in_order_, in_order_.size() - 1);
    by_name_.emplace(kept->name, kept->id);
}

SceneGraph::Slots SceneGraph::slots() const {
    // Every member is named, so that a new one cannot be forgotten here or in `put_back`.
    const auto& [all, free_slots, in_order, by_name, lists, journal, numberings] = *this;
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

std::string SceneGraph::unused_name(std::string_view stem) const {
    const auto name_of = [&](int number) { return fmt::format("{}_{}", stem, number); };
    if (std::string first = name_of(1); !find(first)) return first;
    auto& [next, freed] = numberings_[std::string(stem)];
    while (!freed.empty() && find(name_of(*freed.begin()))) freed.erase(freed.begin());
    if (!freed.empty()) return name_of(*freed.begin());
    while (find(name_of(next))) ++next;
    return name_of(next);
}

void SceneGraph::free_name(const std::string& name) {
    by_name_.erase(name);
    const std::size_t mark = name.rfind('_');
    const auto known = numberings_.find(std::string_view(name).substr(0, mark));
    if (mark == std::string::npos || known == numberings_.end()) return;
    int number = 0;
    std::from_chars(name.data() + mark + 1, name.data() + name.size(), number);
    if (number > 0 && number < known->second.next) known->second.freed.insert(number);
}

std::size_t SceneGraph::rank_of(ObjectId id) const {
    const auto key_of = [&](const Object* object) { return lists_.key_of(object->id); };
    return std::ranges::lower_bound(in_order_, lists_.key_of(id), {}, key_of) - in_order_.begin();
}

std::vector<const Object*> SceneGraph::objects_with(Trait trait) const {
    std::vector<const Object*> found;
    for (const ObjectId id : lists_.with(trait)) found.push_back(find(id));
    return found;
}

void SceneGraph::note_change(const Object& object) {
    lists_.update(object);
    journal_.note(object.id.slot);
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
    lists_.insert(in_order_, in_order_.size() - 1);
    by_name_.emplace(object.name, object.id);
    set_parent(object.id, parent);
    return object;
}

void SceneGraph::remove_family(ObjectId id) {
    set_parent(id, {});
    const std::size_t first_freed = free_slots_.size();
    std::vector<std::size_t> ranks;
    visit_family(id, [&](const Object& object) {
        ranks.push_back(rank_of(object.id));
        free_name(object.name);
        free_slots_.push_back(object.id.slot);
        lists_.erase(object.id);
        journal_.note(object.id.slot);
    });
    for (const std::size_t rank : ranks) in_order_[rank] = nullptr;
    const auto [first, last] = std::ranges::minmax(ranks);
    const auto end = in_order_.begin() + static_cast<std::ptrdiff_t>(last) + 1;
    in_order_.erase(std::remove(in_order_.begin() + static_cast<std::ptrdiff_t>(first), end, nullptr), end);
    for (std::size_t i = first_freed; i < free_slots_.size(); ++i) slots_[free_slots_[i]].object.reset();
}

void SceneGraph::rename(ObjectId id, std::string name) {
    Object& object = (*this)[id];
    free_name(object.name);
    object.name = std::move(name);
    by_name_.emplace(object.name, id);
    journal_.note(id.slot);
}

void SceneGraph::set_rank(ObjectId id, std::size_t rank) {
    lists_.erase(id);
    in_order_.erase(in_order_.begin() + static_cast<std::ptrdiff_t>(rank_of(id)));
    rank = std::min(rank, in_order_.size());
    in_order_.insert(in_order_.begin() + static_cast<std::ptrdiff_t>(rank), find(id));
    lists_.insert(in_order_, rank);
    journal_.note(id.slot);
}

void SceneGraph::set_parent(ObjectId id, ObjectId parent) {
    Object& object = (*this)[id];
    for (const ObjectId changed : {object.parent, parent, id}) {
        if (changed) journal_.note(changed.slot);
    }
    if (object.parent) std::erase((*this)[object.parent].children, id);
    object.parent = parent;
    if (parent) (*this)[parent].children.push_back(id);
}

}  // namespace diorama
