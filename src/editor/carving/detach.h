// Make furniture: takes a piece out of the room's mesh, and adds parts to it or takes them off.
#pragma once

#include "editor/carving/mesh_pick.h"
#include "editor/stacking/holds.h"

namespace diorama {

struct Detached {
    ObjectId item;
    std::vector<ObjectId> riders;  ///< What stood on it, which has become furniture too.
};

/// The piece that the ray meets, or why there is none.
Result<MeshPiece> piece_along(const World& world, const Ray& ray);
/// With no `name`, it is called after what it is.
Result<Detached> detach_piece(World& world, const RulesOf& rules_of, const std::string& name, const Ray& ray);
/// Takes the part of a carved item that the ray meets back into the room, or adds the part of the room that
/// it meets to the item. Says whether it added. Off an item that has moved, the part becomes an item.
Result<bool> toggle_part(World& world, ObjectId id, const Ray& ray);

/// Takes the shells out of the room, and adds them as a model. The name must be free.
ObjectId carve_out(World& world, const std::string& name, const MeshPiece& piece, const PieceStance& stance,
                   float ajar = 0);

/// Of a carved item.
PlacementRules rules_for(Mounting mounting);

}  // namespace diorama
