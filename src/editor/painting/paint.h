// Painting objects, and finding what the brush is pointed at.
#pragma once

#include "core/finish.h"
#include "editor/stacking/holds.h"

namespace diorama {

/// What a coat is to cover: an object with its descendants, optionally limited to one material or face.
struct PaintTarget {
    ObjectId object;
    std::string material;
    std::optional<Face> face;
    std::vector<ObjectId> others;  ///< The other room parts of the same piece of furniture.
};

/// The target where the ray hits a drawn triangle: that side of a wall or floor, or that material of a piece
/// of furniture. With `whole`, the entire object or item.
std::optional<PaintTarget> paint_target_along(const World& world, const Ray& ray, bool whole);
/// If `target` is on furniture in the room's mesh, extends it to that whole piece. A piece that shares a room
/// part with others must be carved out first, which is done only with `may_detach`.
PaintTarget target_on_piece(World& world, const RulesOf& rules_of, PaintTarget target, const Ray& ray,
                            bool may_detach);
/// The material names of an object and its descendants, without duplicates.
std::vector<std::string_view> material_names(const World& world, ObjectId id);

/// Paints the target, or removes its paint if `coat` is unset.
Status paint(World& world, const PaintTarget& target, std::optional<Coat> coat);

}  // namespace diorama
