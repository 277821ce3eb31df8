// The world's objects as the pieces and solids of the placement technique.
#pragma once

#include <map>

#include "techniques/placement/footing.h"
#include "world/world.h"

namespace diorama {

/// In metres: two things count as touching across a gap this wide.
inline constexpr float contact_gap = 4 * touching_depth;

/// In metres: an item with nothing under it for this far stays where it is.
inline constexpr float longest_fall = 20;

/// In the frame that its pose is in. None for a group.
std::vector<Obb> occupied_boxes(const Object& object);

/// What the objects occupy once `map` has taken their poses into a frame with the room frame's axes.
std::vector<Piece> pieces_of(std::span<const Object> objects, const Pose& map);

/// The fixed, solid objects that may touch it, itself among them. None for a group or a character.
std::vector<const Object*> fixed_neighbours(const World& world, const Object& object);

/// Copies of an object and all that is under it.
std::vector<Object> family_of(const World& world, ObjectId id);
std::vector<Object> families_of(const World& world, std::span<const ObjectId> ids);

/// Leaves out these objects, and all that is under them.
Filter filter_ignoring(const World& world, std::vector<ObjectId> ignored, bool fixed_only);
/// Also leaves out all furniture and all that is loose.
Filter room_filter(const World& world, std::vector<ObjectId> ignored);

/// Overlap tests and shape casts for items. Portals count as closed, so closing one leaves no furniture
/// stuck.
class ItemObstacles {
public:
    /// The `ignored` objects, and all that is under them, are left out.
    ItemObstacles(const World& world, std::vector<ObjectId> ignored, bool fixed_only = false);
    /// Only what the filter accepts.
    static ItemObstacles passing(const World& world, Filter filter);

    SolidQuery query();
    /// The objects behind the owners' numbers of its solids.
    std::vector<ObjectId> objects_of(std::span<const std::size_t> owners) const;

    /// What these objects would overlap after a rigid move.
    std::vector<ObjectId> overlapping(std::span<const Object> objects, const Pose& move = {});
    /// A shape cast along a direction of the room frame: how far they go before they press on something.
    std::optional<float> travel_of(std::span<const Object> objects, vec3 direction, float limit);
    /// How one of their sides is held, by the world and by the objects in `also`.
    Footing footing_of(std::span<const Object> objects, Side side, float gap,
                       std::span<const Object> also = {});

private:
    std::vector<Solid> within(const Obb& region);
    void add_solids(const Object& object, std::vector<Solid>& solids);
    std::size_t owner_of(ObjectId id);

    const World& world_;
    quat frame_;
    Filter filter_;
    std::map<std::size_t, ObjectId> by_slot_;
};

}  // namespace diorama
