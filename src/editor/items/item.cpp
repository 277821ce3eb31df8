#include "editor/items/item.h"

#include <algorithm>

#include "core/structure.h"
#include "editor/collision/obstacles.h"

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

bool holds_furniture(const World& world, const Object& object) {
    if (is_leaf_of_room(object)) return false;
    if (is_architecture(object) || object.children.empty()) return object.kind == Kind::model;
    const auto is_part = [&](ObjectId child) { return is_architecture(world[child]); };
    const auto holds = [&](ObjectId child) { return holds_furniture(world, world[child]); };
    return std::ranges::none_of(object.children, is_part) &&
           (object.kind == Kind::model || std::ranges::any_of(object.children, holds));
}

ObjectId whole_item(const World& world, ObjectId id) {
    const Object& object = world[id];
    if (!object.parent || is_architecture(object)) return id;
    const Object& parent = world[object.parent];
    if (has_form(parent, Structure::Form::fitting)) return whole_item(world, parent.id);
    const auto is_prop = [&](ObjectId member) {
        return world[member].body || holds_furniture(world, world[member]);
    };
    const bool is_one = parent.kind == Kind::group &&
                        (holds_furniture(world, parent) || std::ranges::all_of(parent.children, is_prop));
    return is_one ? whole_item(world, parent.id) : id;
}

bool is_whole_item(const World& world, const Object& object) {
    return (object.kind == Kind::model || object.kind == Kind::group) && holds_furniture(world, object) &&
           whole_item(world, object.id) == object.id;
}

bool is_fixed_item(const World& world, const Object& object) {
    const auto is_loose = [&](ObjectId member) { return static_cast<bool>(world[member].body); };
    return is_whole_item(world, object) && std::ranges::none_of(world.family(object.id), is_loose);
}

std::vector<ObjectId> whole_items(const World& world, std::span<const ObjectId> parts) {
    std::vector<ObjectId> items;
    for (const ObjectId part : parts) {
        const ObjectId whole = whole_item(world, part);
        if (std::find(items.begin(), items.end(), whole) == items.end()) items.push_back(whole);
    }
    return items;
}

PlacementRules common_rules(const PlacementRules& a, const PlacementRules& b) {
    const auto [finer, coarser] = std::minmax(a.turn_step_degrees, b.turn_step_degrees);
    // A stool with a pendant lamp could otherwise go nowhere.
    return {.sides = (a.sides & b.sides).any() ? a.sides & b.sides : a.sides | b.sides,
            .turn_step_degrees = finer > 0 ? coarser : 0,
            .upright = a.upright || b.upright,
            .faces_outward = a.faces_outward && b.faces_outward};
}

float heading_of(const Pose& pose) {
    return yaw_of(std::abs(pose.forward().y) < 0.999F ? pose.forward() : glm::cross(world_up, pose.right()));
}

Item copy_of(Item item) {
    for (Object& object : item.objects) {
        object.name = !object.item.empty() ? object.item : object.name.substr(object.name.rfind('/') + 1);
        object.velocity = object.spin = vec3(0);
    }
    return item;
}

}  // namespace diorama
