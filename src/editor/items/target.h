// The object that a name or the pointer's ray picks.
#pragma once

#include "world/world.h"

namespace diorama {

/// What the pointer's ray may hit. Everything solid still blocks the item.
enum class PointerFilter { all, fixed, room };

/// The ray's first hit, through portals, skipping `ignored` and their descendants.
std::optional<Hit> pointed_at(const World& world, const Ray& ray, PointerFilter filter,
                              std::vector<ObjectId> ignored);

/// Fails for the room and the character, which cannot be moved as furniture.
Result<ObjectId> target_named(const World& world, std::string_view name);
/// The movable object that the ray hits. Empty if there is none.
ObjectId target_along(const World& world, const Ray& ray);
/// The item or loose prop that a click on this object selects. Empty for the room.
ObjectId movable_whole(const World& world, const Object& object);

}  // namespace diorama
