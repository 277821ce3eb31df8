// A thing that can be held: one object or a family of them, with the room that it takes and its rules.
#pragma once

#include "techniques/placement/rules.h"
#include "world/world.h"

namespace diorama {

struct Item {
    std::string label;
    PlacementRules rules;
    /// Posed in the item's own frame. The first is the root, at the origin, and the rest are under it.
    /// For a new item, the root's name is the stem of the names that it is placed under.
    std::vector<Object> objects;

    /// What it occupies, in its own frame.
    std::vector<Obb> boxes() const;
    /// Tight around the drawn meshes.
    Aabb bounds_at(const Pose& pose) const;
};

/// A family of the world as it is now, with the default rules.
Item item_of(const World& world, ObjectId root);

/// The object that a person means by pointing at this one: the whole dining set, for one of its chairs.
ObjectId whole_item(const World& world, ObjectId id);

/// A whole piece of furniture that is not loose.
bool is_fixed_item(const World& world, const Object& object);

/// A placed item as a new one: at rest, and with stems for names.
Item copy_of(Item item);

/// A door's leaf that is out of the room's mesh. It swings, and is no furniture.
inline bool is_leaf_of_room(const Object& object) {
    return object.carving && object.hinge;
}

/// Whether it is a model, or has one under it and nothing of the room.
bool holds_furniture(const World& world, const Object& object);

/// A piece of furniture, or a group of them, that is in no such group.
bool is_whole_item(const World& world, const Object& object);

/// Each once.
std::vector<ObjectId> whole_items(const World& world, std::span<const ObjectId> parts);

/// What both allow, for two things that are handled as one.
PlacementRules common_rules(const PlacementRules& a, const PlacementRules& b);

/// Its yaw, for a thing that may be tilted too.
float heading_of(const Pose& pose);

}  // namespace diorama
