#include "modes/placement/item.h"

#include "modes/placement/obstacles.h"

namespace diorama {

std::vector<Obb> Item::boxes() const {
    std::vector<Obb> all;
    for (const Object& object : objects) {
        for (const Obb& box : occupied_boxes(object)) all.push_back(box);
    }
    return all;
}

Aabb Item::bounds_at(const Pose& pose) const {
    Aabb bounds;
    for (Object object : objects) {
        object.pose = pose * object.pose;
        bounds.add(object.own_bounds());
    }
    return bounds;
}

Item item_of(const World& world, ObjectId root) {
    Item item{.label = world[root].name};
    const Pose to_own = inverse(world[root].pose);
    for (const ObjectId id : world.family(root)) {
        item.objects.push_back(world[id]);
        item.objects.back().pose = id == root ? Pose{} : to_own * world[id].pose;
    }
    return item;
}

Result<ObjectId> add_item(World& world, const Item& item, const std::string& name, const Pose& pose) {
    ObjectId root;
    for (const Object& object : item.objects) {
        ObjectSpec spec = static_cast<const ObjectSpec&>(object);
        spec.name = root ? world.unused_name(name + "/" + object.name) : name;
        spec.pose = root ? pose * object.pose : pose;
        const auto added = world.add(std::move(spec), root);
        if (!added && root) world.remove(root);
        if (!added) return added.error();
        if (!root) root = *added;
    }
    return root;
}

ObjectId whole_item(const World& world, ObjectId id) {
    const Object& object = world[id];
    if (!object.parent) return id;
    const Object& parent = world[object.parent];
    return parent.kind == Kind::group && !parent.item.empty() ? whole_item(world, parent.id) : id;
}

bool is_fixed_item(const World& world, const Object& object) {
    return (object.kind == Kind::model || !object.item.empty()) && !object.body &&
           whole_item(world, object.id) == object.id;
}

Item copy_of(Item item) {
    for (Object& object : item.objects) {
        object.name = !object.item.empty() ? object.item : object.name.substr(object.name.rfind('/') + 1);
        object.velocity = object.spin = vec3(0);
    }
    return item;
}

}  // namespace diorama
