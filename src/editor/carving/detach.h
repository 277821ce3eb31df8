// The Make furniture tool: takes a piece out of the room's mesh, and adds parts to it or removes them.
#pragma once

#include "editor/carving/mesh_pick.h"
#include "editor/stacking/holds.h"

namespace diorama {

struct Detached {
    ObjectId item;
    std::vector<ObjectId> riders;  ///< The pieces that stood on it, which became furniture too.
};

/// The piece that the ray hits, or an error that says why there is none.
Result<MeshPiece> piece_along(const World& world, const Ray& ray);
/// Makes furniture of the piece that the ray hits. If `name` is empty, the item is named after its kind.
Result<Detached> detach_piece(World& world, const RulesOf& rules_of, const std::string& name, const Ray& ray);
/// If the ray hits a part of the carved item, returns that part to the room. If it hits a part of the room,
/// adds that part to the item. Returns true for an addition. A part removed from an item that has been moved
/// becomes a separate item.
Result<bool> toggle_part(World& world, ObjectId id, const Ray& ray);

/// Takes the piece's shells out of the room, and adds them as a model object. `name` must be unused.
ObjectId carve_out(World& world, const std::string& name, const MeshPiece& piece, const PieceStance& stance,
                   float ajar = 0);

/// The placement rules for a carved item with this mounting.
PlacementRules rules_for(Mounting mounting);

}  // namespace diorama
