// Painting objects, and finding what the brush is pointed at.
#pragma once

#include "core/finish.h"
#include "editor/stacking/holds.h"

namespace diorama {

/// An object with all that is under it, and the part of them that a coat is to cover.
struct PaintTarget {
    ObjectId object;
    std::string material;
    std::optional<Face> face;
    std::vector<ObjectId> others;  ///< The rest of a piece that is several parts of the room.
};

/// Where the ray meets a drawn triangle: that side of a wall or floor, or that material of a piece of
/// furniture. With `whole`, all of the object or of its item.
std::optional<PaintTarget> paint_target_along(const World& world, const Ray& ray, bool whole);
/// Where that target is on furniture in the room's mesh: its material, or all, on that whole piece. A
/// piece that shares a part with others has to be made furniture for that, and is so with `may_detach`.
PaintTarget target_on_piece(World& world, const RulesOf& rules_of, PaintTarget target, const Ray& ray,
                            bool may_detach);
/// Those of an object and all that is under it, each once.
std::vector<std::string_view> material_names(const World& world, ObjectId id);

/// With no `coat`, the target's paint is taken off.
Status paint(World& world, const PaintTarget& target, std::optional<Coat> coat);

}  // namespace diorama
