// The object that a name or the pointer's ray picks.
#pragma once

#include "world/world.h"

namespace diorama {

/// What the pointer's ray may hit. All that is solid still blocks the item.
enum class PointerFilter { all, fixed, room };

/// The first thing along the ray, through portals, but for `ignored` and what is under them.
std::optional<Hit> pointed_at(const World& world, const Ray& ray, PointerFilter filter,
                              std::vector<ObjectId> ignored);

/// Fails for the room and the character, which cannot be moved as furniture.
Result<ObjectId> target_named(const World& world, std::string_view name);
/// None where the ray meets nothing that can be moved.
ObjectId target_along(const World& world, const Ray& ray);
/// The item or loose prop that a click on this object means; none for the room.
ObjectId movable_whole(const World& world, const Object& object);

}  // namespace diorama
