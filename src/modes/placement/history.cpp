#include "modes/placement/history.h"

#include <algorithm>
#include <map>

#include "modes/placement/obstacles.h"

namespace diorama {
namespace {

std::vector<ObjectId> fixed_overlaps(const World& world, std::vector<Object> family,
                                     const std::vector<ObjectId>& ignored) {
    std::erase_if(family, [](const Object& object) { return !object.flags.solid; });
    return ItemObstacles(world, ignored, true).overlapping(family);
}

/// One by one, since a move and its inverse would not bring the members back to the last bit.
void restore_family(World& world, const std::vector<Object>& family) {
    const ObjectId root = family.front().id;
    world.rename(root, family.front().name);
    for (const Object& was : family) {
        if (world.find(was.id) && world.is_within(was.id, root)) put_at_rest(world, was.id, was.pose);
    }
}

}  // namespace

void put_at_rest(World& world, ObjectId id, const Pose& pose) {
    world.place(id, pose);
    if (world[id].body == id) world.set_velocity(id, vec3(0), vec3(0));
}

void History::note_added(ObjectId id) {
    record({Edit{id}});
}

void History::note_moving(const World& world, ObjectId id, std::vector<ObjectId> others) {
    others.insert(others.begin(), id);
    record(present_state(world, others));
}

void History::note_removing(const World& world, ObjectId id, std::vector<ObjectId> others) {
    note_moving(world, id, std::move(others));
    undo_.back().front().brings_back = true;
}

History::Change History::present_state(const World& world, const std::vector<ObjectId>& ids) {
    Change change;
    for (const ObjectId id : ids) {
        Edit& edit = change.emplace_back(Edit{id, family_of(world, id)});
        edit.overlapped = fixed_overlaps(world, edit.family, ids);
    }
    return change;
}

void History::record(Change reverse) {
    undo_.push_back(std::move(reverse));
    redo_.clear();
}

Status History::check(const World& world, const Change& change, const std::vector<ObjectId>& present) {
    for (const Edit& edit : change) {
        if (edit.family.empty()) continue;
        const std::string& name = edit.family.front().name;
        for (const ObjectId other : fixed_overlaps(world, edit.family, present)) {
            if (std::find(edit.overlapped.begin(), edit.overlapped.end(), other) == edit.overlapped.end())
                return fail("'{}' would overlap '{}'", name, world[other].name);
        }
        if (!edit.brings_back && name == world[edit.object].name) continue;
        if (Status free = world.check_name(name); !free) return free;
    }
    return {};
}

Result<std::string> History::step(World& world, std::vector<Change>& from, std::vector<Change>& to,
                                  std::string_view verb) {
    const auto applies = [&](const Edit& edit) { return edit.brings_back || world.find(edit.object); };
    const auto found = std::find_if(from.rbegin(), from.rend(),
                                    [&](const Change& change) { return applies(change.front()); });
    if (found == from.rend()) return fail("there is nothing to {}", verb);
    Change change = *found;
    std::erase_if(change, std::not_fn(applies));

    std::vector<ObjectId> present;
    for (const Edit& edit : change) {
        if (!edit.brings_back) present.push_back(edit.object);
    }
    if (const Status legal = check(world, change, present); !legal)
        return fail("cannot {}: {}", verb, legal.error().message);

    const Edit& asked = change.front();
    std::string name = asked.family.empty() ? world[asked.object].name : asked.family.front().name;
    Change reverse = present_state(world, present);
    if (asked.brings_back) {
        const auto root = bring_back(world, asked.family);
        if (!root) return fail("cannot {}: {}", verb, root.error().message);
        reverse.insert(reverse.begin(), Edit{*root});
    } else if (asked.family.empty()) {
        reverse.front().brings_back = true;
        world.remove(asked.object);
    }
    for (const Edit& edit : change) {
        if (!edit.brings_back && !edit.family.empty() && world.find(edit.object))
            restore_family(world, edit.family);
    }
    from.erase(std::prev(found.base()), from.end());
    to.push_back(std::move(reverse));
    return name;
}

Result<ObjectId> History::bring_back(World& world, const std::vector<Object>& family) {
    std::map<ObjectId, ObjectId> new_ids;
    const auto renew = [&](ObjectId& id) {
        if (const auto found = new_ids.find(id); found != new_ids.end()) id = found->second;
    };
    for (const Object& object : family) {
        ObjectId parent = object.parent;
        renew(parent);
        const auto added =
            world.add(static_cast<const ObjectSpec&>(object), world.find(parent) ? parent : ObjectId{});
        if (!added && !new_ids.empty()) world.remove(new_ids.at(family.front().id));
        if (!added) return added.error();
        new_ids.emplace(object.id, *added);
    }

    // The objects have new ids, and the other edits still mean them.
    const ObjectId root = new_ids.at(family.front().id);
    const auto renew_edit = [&](Edit& edit) {
        renew(edit.object);
        for (Object& object : edit.family) renew(object.parent);
        for (Object& object : edit.family) renew(object.id);
        for (ObjectId& other : edit.overlapped) renew(other);
    };
    for (std::vector<Change>* changes : {&undo_, &redo_}) {
        for (Change& change : *changes) std::for_each(change.begin(), change.end(), renew_edit);
    }
    return root;
}

}  // namespace diorama
