// An item is what the editor picks up: one object or a hierarchy, with its collision boxes and placement
// rules.
#pragma once

#include "techniques/placement/rules.h"
#include "world/world.h"

namespace diorama {

struct Item {
    std::string label;
    PlacementRules rules;
    /// Poses are in the item's local space. The first object is the root, at the origin, and the rest are its
    /// descendants. For a new item, the root's name is the stem from which placed copies are named.
    std::vector<Object> objects;

    /// The collision boxes, in local space.
    std::vector<Obb> boxes() const;
    /// The tight AABB of the meshes, with the item at `pose`.
    Aabb bounds_at(const Pose& pose) const;
};

/// An item made from a world object and its descendants, with the default rules.
Item item_of(const World& world, ObjectId root);

/// The item that pointing at this object selects: for example, the whole dining set for one of its chairs.
ObjectId whole_item(const World& world, ObjectId id);

/// Whether the object is a whole piece of furniture that is not loose.
bool is_fixed_item(const World& world, const Object& object);

/// Turns a placed item into a new one: velocities are zeroed, and names become stems.
Item copy_of(Item item);

/// Whether the object is a door leaf carved from the room's mesh. Such a leaf swings, and is not furniture.
inline bool is_leaf_of_room(const Object& object) {
    return object.carving && object.hinge;
}

/// Whether the object is a model or has one as a descendant, and contains no part of the building.
bool holds_furniture(const World& world, const Object& object);

/// Whether the object is a piece or group of furniture that is not inside another such group.
bool is_whole_item(const World& world, const Object& object);

/// The `whole_item` of each part, without duplicates.
std::vector<ObjectId> whole_items(const World& world, std::span<const ObjectId> parts);

/// The intersection of two sets of rules, for two items that are handled as one.
PlacementRules common_rules(const PlacementRules& a, const PlacementRules& b);

/// The yaw of a pose that may also be tilted.
float heading_of(const Pose& pose);

}  // namespace diorama
