// Painting objects, and finding what the brush is pointed at.
#pragma once

#include "core/finish.h"
#include "world/world.h"

namespace diorama {

/// An object with all that is under it, and the part of them that a coat is to cover.
struct PaintTarget {
    ObjectId object;
    std::string material;
    std::optional<Face> face;
};

/// Where the ray meets a drawn triangle: that side of a wall or floor, or that material of a piece of
/// furniture. With `whole`, all of the object or of its item.
std::optional<PaintTarget> paint_target_along(const World& world, const Ray& ray, bool whole);
/// Those of an object and all that is under it, each once.
std::vector<std::string_view> material_names(const World& world, ObjectId id);

/// With no `coat`, the target's paint is taken off.
Status paint(World& world, const PaintTarget& target, std::optional<Coat> coat);

}  // namespace diorama
