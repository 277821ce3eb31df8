// Converts the world's objects to the `Piece` and `Solid` shapes that the placement technique uses.
#pragma once

#include <map>

#include "techniques/placement/footing.h"
#include "world/world.h"

namespace diorama {

/// The widest gap, in metres, across which two things still count as touching.
inline constexpr float contact_gap = 4 * touching_depth;

/// An item with nothing under it for this many metres stays where it is instead of falling.
inline constexpr float longest_fall = 20;

/// The object's collision boxes, in the same space as its pose. Empty for a group.
std::vector<Obb> occupied_boxes(const Object& object);

/// The objects' collision shapes after `map`, which must lead to a space aligned with the room frame.
std::vector<Piece> pieces_of(std::span<const Object> objects, const Pose& map);

/// The fixed, solid objects that may touch `object`, including itself. Empty for a group or a character.
std::vector<const Object*> fixed_neighbours(const World& world, const Object& object);

/// Copies of an object and its descendants.
std::vector<Object> family_of(const World& world, ObjectId id);
std::vector<Object> families_of(const World& world, std::span<const ObjectId> ids);

/// A filter that skips these objects and their descendants.
Filter filter_ignoring(const World& world, std::vector<ObjectId> ignored, bool fixed_only);
/// Like `filter_ignoring`, but also skips all furniture and all loose objects.
Filter room_filter(const World& world, std::vector<ObjectId> ignored);

/// Overlap tests and shape casts for items. Portals count as closed, so closing one never leaves furniture
/// stuck.
class ItemObstacles {
public:
    /// The `ignored` objects and their descendants are skipped.
    ItemObstacles(const World& world, std::vector<ObjectId> ignored, bool fixed_only = false);
    /// Uses only the objects that `filter` accepts as obstacles.
    static ItemObstacles passing(const World& world, Filter filter);

    SolidQuery query();
    /// Converts the owner indices of solids from `query` to object ids.
    std::vector<ObjectId> objects_of(std::span<const std::size_t> owners) const;

    /// What these objects would overlap after a rigid move.
    std::vector<ObjectId> overlapping(std::span<const Object> objects, const Pose& move = {});
    /// A shape cast along a direction in the room frame: how far the objects can move before they hit
    /// something.
    std::optional<float> travel_of(std::span<const Object> objects, vec3 direction, float limit);
    /// How well one side of the objects is supported, by the world and by the objects in `also`.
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
