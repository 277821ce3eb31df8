// The meshes that follow from the cuts of a level: what is left of the room's parts, and the pieces.
#pragma once

#include "editor/carving/room_contents.h"
#include "world/world.h"

namespace diorama {

/// Gives each part of the room its triangles, less those of the cuts that the object `room` lists. A part
/// that has none left stays, with nothing to draw or to touch.
void recut_room(World& world);
/// Takes `added` out of the room, and puts `removed` back. Either may be null.
void change_cuts(World& world, const CutPtr& added, const CutPtr& removed = nullptr);
/// For each triangle of the room's model, the object that has it now; null for one that is cut out, hidden
/// or removed.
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

/// Gives a carved piece its model. Where the room no longer has it, that is a box.
void find_carved_model(const World& world, ObjectSpec& spec);
/// Of a carved piece; null in a world with no room.
const FoundCut* found_cut_of(const World& world, const ObjectSpec& spec);
/// Whether it is a piece of furniture, or a leaf, that was taken out of the room's mesh.
inline bool is_carved(const ObjectSpec& spec) {
    return spec.kind == Kind::model && spec.carving;
}
/// Whether a carved piece is where the room had it, at that size.
bool is_in_its_place(const Object& piece, const FoundCut& found);
/// The names of the carved pieces that the room no longer has.
std::vector<std::string> lost_pieces(const World& world);

/// After the room has changed by `map`: a piece grows with the room, and a door stays in its frame.
/// `before` is the piece's pose in the old room.
void follow_carving(World& world, ObjectId id, const Pose& before, const mat4& map);

}  // namespace diorama
