#include "editor/undo/change_log.h"

#include <algorithm>
#include <set>

namespace diorama {
namespace {

/// The room and the character are left out of the history.
bool has_history(const World& world, const Object& object) {
    const bool is_room = world.room() && object.kind == Kind::group && object.name == "room";
    return object.kind != Kind::part && object.kind != Kind::character && !object.generated && !is_room;
}

std::string_view parent_name(const World& world, const Object& object) {
    return object.parent ? std::string_view(world[object.parent].name) : "";
}

/// From the back, where the newest objects are.
std::size_t rank_among(const std::vector<const Object*>& objects, const Object& object) {
    return static_cast<std::size_t>(objects.rend() - std::find(objects.rbegin(), objects.rend(), &object)) -
           1;
}

}  // namespace

ObjectRecord ObjectRecord::of(const World& world, const Object& object) {
    return {object, std::string(parent_name(world, object)), rank_among(world.objects(), object)};
}

bool ObjectRecord::matches(const World& world, const Object& now) const {
    return now.pose == object.pose && now.flags == object.flags && parent_name(world, now) == parent;
}

void ChangeLog::restart(const World& world) {
    *this = {};
    settings_ = LevelSettings::of(world);
    paused_ = false;
}

void ChangeLog::note(const World& world, ObjectId id, World::Change change) {
    if (paused_) return;
    const auto is_new = [&](ObjectId other) { return std::ranges::find(added_, other) != added_.end(); };
    if (change == World::Change::added) {
        altered_ = altered_ || (world[id].parent && !is_new(world[id].parent));
        if (has_history(world, world[id])) added_.push_back(id);
        return;
    }
    altered_ = true;
    if (change == World::Change::removing && old_order_.empty()) old_order_ = world.objects();
    for (const ObjectId member : world.family(id)) {
        const Object& object = world[member];
        if (!has_history(world, object) || before_.contains(member) || is_new(member)) continue;
        ObjectRecord& record = before_[member] = ObjectRecord::of(world, object);
        if (!old_order_.empty()) record.rank = rank_among(old_order_, object);
    }
}

bool ChangeLog::any(const World& world) const {
    const auto differs = [&](const auto& entry) {
        const auto& [id, was] = entry;
        const Object* now = world.find(id);
        return !now || now->name != was.object.name || now->boxes.size() != was.object.boxes.size() ||
               !was.matches(world, *now);
    };
    return settings_ != LevelSettings::of(world) || std::ranges::any_of(before_, differs) ||
           std::ranges::any_of(added_, [&](ObjectId id) { return world.find(id); });
}

std::optional<std::span<const ObjectId>> ChangeLog::only_added() const {
    return paused_ || altered_ ? std::nullopt : std::optional(std::span(added_));
}

UndoStep ChangeLog::reverse(const World& world) const {
    UndoStep step;
    if (settings_ != LevelSettings::of(world)) step.settings = settings_;
    std::set<ObjectId> changed(added_.begin(), added_.end());
    std::map<ObjectId, const ObjectRecord*> kept;
    for (const auto& [id, was] : before_) {
        const Object* now = world.find(was.object.name);
        if (now) kept.emplace(now->id, &was);
        if (!now) step.edits.push_back({ObjectEdit::Action::add, was});
        if (!now || now->id != id) changed.insert(id);  // It may have been renamed.
        if (!now || was.matches(world, *now)) continue;
        // A move or a flag reaches all that is under an object, so all of that has to be restored.
        for (const ObjectId member : world.family(now->id)) changed.insert(member);
    }
    std::ranges::sort(step.edits, {}, [](const ObjectEdit& edit) { return edit.record.rank; });

    // The rest follow in the world's order.
    std::map<std::size_t, const Object*> by_rank;
    for (const ObjectId id : changed) {
        const Object* now = world.find(id);
        if (now && has_history(world, *now)) by_rank.emplace(rank_among(world.objects(), *now), now);
    }
    for (const auto& [rank, now] : by_rank) {
        const auto was = kept.find(now->id);
        step.edits.push_back(was != kept.end()
                                 ? ObjectEdit{ObjectEdit::Action::change, *was->second}
                                 : ObjectEdit{ObjectEdit::Action::remove, ObjectRecord::of(world, *now)});
    }
    return step;
}

}  // namespace diorama
