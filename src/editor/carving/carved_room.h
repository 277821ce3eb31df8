// Builds the meshes that result from a level's cuts: the remaining room parts, and the carved pieces.
#pragma once

#include "editor/carving/room_contents.h"
#include "world/world.h"

namespace diorama {

/// Rebuilds each room part without the cuts listed on the object `room`. A part with no triangles left still
/// exists, but neither draws nor collides.
void recut_room(World& world);
/// Takes `added` out of the room, and puts `removed` back. Either may be null.
void change_cuts(World& world, const CutPtr& added, const CutPtr& removed = nullptr);
/// Maps each triangle of the room's model to the object that has it now, or to null if the triangle is cut
/// out, hidden or removed.
class RoomTriangles {
public:
    /// The world must have a room.
    explicit RoomTriangles(const World& world);
    const Object* owner(std::uint32_t triangle) const;

private:
    const Model& model_;
    std::vector<const Object*> parts_;
    std::vector<bool> is_cut_;
};

/// Gives a carved piece its model, or a box if the room no longer has the piece.
void find_carved_model(const World& world, ObjectSpec& spec);
/// Where a carved piece's cut is in the current room. Null if the world has no room.
const FoundCut* found_cut_of(const World& world, const ObjectSpec& spec);
/// Whether the object is a piece of furniture or a door leaf that was carved out of the room's mesh.
inline bool is_carved(const ObjectSpec& spec) {
    return spec.kind == Kind::model && spec.carving;
}
/// Whether a carved piece still has its original pose and size.
bool is_in_its_place(const Object& piece, const FoundCut& found);
/// The names of the carved pieces that the room no longer has.
std::vector<std::string> lost_pieces(const World& world);

/// Updates a carved piece after the room has been transformed by `map`: it scales with the room, and a door
/// stays in its frame. `before` is the piece's pose in the old room.
void follow_carving(World& world, ObjectId id, const Pose& before, const mat4& map);

}  // namespace diorama
