#include "modes/placement/history.h"

#include <algorithm>
#include <map>

#include "modes/placement/obstacles.h"

namespace diorama {
namespace {

std::vector<ObjectId> fixed_overlaps(const World& world, const std::vector<Object>& family,
                                     ObjectId ignored) {
    std::vector<Obb> boxes;
    for (const Object& object : family) {
        if (!object.flags.solid) continue;
        for (const Obb& box : occupied_boxes(object)) boxes.push_back(box);
    }
    return Obstacles(world, ignored, true).overlapping(boxes);
}

void put_at_rest(World& world, ObjectId id, const Pose& pose) {
    world.place(id, pose);
    if (world[id].body == id) world.set_velocity(id, vec3(0), vec3(0));
}

}  // namespace

void History::note_added(ObjectId id) {
    record({id});
}

void History::move(World& world, ObjectId id, const Pose& pose, const std::string& name) {
    record(present_state(world, id));
    world.rename(id, name);
    put_at_rest(world, id, pose);
}

void History::remove(World& world, ObjectId id) {
    record(present_state(world, id));
    undo_.back().brings_back = true;
    world.remove(id);
}

History::Edit History::present_state(const World& world, ObjectId id) {
    Edit edit{id};
    for (const ObjectId member : world.family(id)) edit.family.push_back(world[member]);
    edit.overlapped = fixed_overlaps(world, edit.family, id);
    return edit;
}

void History::record(Edit reverse) {
    undo_.push_back(std::move(reverse));
    redo_.clear();
}

Result<std::string> History::step(World& world, std::vector<Edit>& from, std::vector<Edit>& to,
                                  std::string_view verb) {
    const auto found = std::find_if(from.rbegin(), from.rend(), [&](const Edit& edit) {
        return edit.brings_back || world.find(edit.object);
    });
    if (found == from.rend()) return fail("there is nothing to {}", verb);
    const Edit edit = *found;

    for (const ObjectId other :
         fixed_overlaps(world, edit.family, edit.brings_back ? ObjectId{} : edit.object)) {
        if (std::find(edit.overlapped.begin(), edit.overlapped.end(), other) != edit.overlapped.end())
            continue;
        return fail("cannot {}: '{}' would overlap '{}'", verb, edit.family.front().name, world[other].name);
    }

    Edit reverse;
    if (edit.brings_back) {
        const auto root = bring_back(world, edit.family);
        if (!root) return fail("cannot {}: {}", verb, root.error().message);
        reverse.object = *root;
    } else {
        if (!edit.family.empty() && edit.family.front().name != world[edit.object].name) {
            const Status free = world.check_name(edit.family.front().name);
            if (!free) return fail("cannot {}: {}", verb, free.error().message);
        }
        reverse = present_state(world, edit.object);
    }
    std::string name = world[reverse.object].name;
    if (edit.family.empty()) {
        reverse.brings_back = true;
        world.remove(edit.object);
    } else if (!edit.brings_back) {
        name = edit.family.front().name;
        world.rename(edit.object, name);
        // One by one, since a move and its inverse would not bring the members back to the last bit.
        for (const Object& was : edit.family) {
            if (world.find(was.id) && world.is_within(was.id, edit.object))
                put_at_rest(world, was.id, was.pose);
        }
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
    for (std::vector<Edit>* edits : {&undo_, &redo_}) {
        for (Edit& edit : *edits) {
            renew(edit.object);
            for (Object& object : edit.family) renew(object.parent);
            for (Object& object : edit.family) renew(object.id);
            for (ObjectId& other : edit.overlapped) renew(other);
        }
    }
    return root;
}

}  // namespace diorama
