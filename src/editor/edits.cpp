#include "editor/edits.h"

#include <cassert>
#include <map>

#include "world/fixed_portals.h"

namespace diorama {

Result<ObjectId> add_item(World& world, const Item& item, const std::string& name, const Pose& pose) {
    assert(!item.objects.empty());
    ObjectId root;
    std::map<ObjectId, ObjectId> copies;  // A copy of a placed group keeps the groups within it.
    for (const Object& object : item.objects) {
        const auto copied = copies.find(object.parent);
        const ObjectId parent = copied != copies.end() ? copied->second : root;
        ObjectSpec spec = static_cast<const ObjectSpec&>(object);
        spec.name = root ? world.unused_name(world[parent].name + "/" + object.name) : name;
        spec.linked.clear();
        spec.pose = root ? pose * object.pose : pose;
        const auto added = world.add(std::move(spec), parent);
        if (!added && root) world.remove(root);
        if (!added) return added.error();
        if (!root) root = *added;
        if (object.id) copies.emplace(object.id, *added);
    }
    // A copy of a portal is linked to the copy of its partner, if there is one.
    for (const auto& [original, copy] : copies) {
        const Object* portal = world.find(original);
        const Object* partner = portal ? partner_of(world, *portal) : nullptr;
        if (partner && copies.contains(partner->id))
            (void)link_portals(world, world[copy], world[copies.at(partner->id)]);
    }
    return root;
}

void put_at_rest(World& world, ObjectId id, const Pose& pose) {
    world.place(id, pose);
    if (world[id].body == id) world.set_velocity(id, vec3(0), vec3(0));
}

std::vector<ObjectId> release_children(World& world, ObjectId id) {
    std::vector<ObjectId> children = world[id].children;
    for (const ObjectId child : children) (void)world.set_parent(child, world[id].parent);
    return children;
}

}  // namespace diorama
