// What the pointer, or a command's arguments, point at.
#pragma once

#include "core/command.h"
#include "world/world.h"

namespace diorama {

/// What the pointer's ray may hit. All that is solid still blocks the item.
enum class PointerFilter { all, fixed, room };

/// The first thing along the ray, through portals, but for `ignored` and what is under them.
std::optional<Hit> pointed_at(const World& world, const Ray& ray, PointerFilter filter,
                              std::vector<ObjectId> ignored);

/// The object that `NAME` or else the ray means, if it is one that may be taken up.
Result<ObjectId> target_of(const World& world, const Arguments& args);

Result<ObjectId> target_named(const World& world, std::string_view name);
/// None where the ray meets nothing that may be taken up.
ObjectId target_along(const World& world, const Ray& ray);

}  // namespace diorama
