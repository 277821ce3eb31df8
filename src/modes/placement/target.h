// What a command's arguments point at.
#pragma once

#include "core/command.h"
#include "world/world.h"

namespace diorama {

/// `from=` and `dir=`, where a command can do without them.
Result<std::optional<Ray>> optional_ray(const Arguments& args);

/// The object that `NAME` or else the ray means, if it is one that may be taken up.
Result<ObjectId> target_of(const World& world, const Arguments& args);

Result<ObjectId> target_named(const World& world, std::string_view name);
/// None where the ray meets nothing that may be taken up.
ObjectId target_along(const World& world, const Ray& ray);

}  // namespace diorama
