// The world's objects as the solids of the placement technique.
#pragma once

#include "techniques/placement/solids.h"
#include "world/world.h"

namespace diorama {

/// In the frame that its pose is in. None for a group.
std::vector<Obb> occupied_boxes(const Object& object);

/// A portal does not open its wall here, so that closing it leaves no furniture stuck.
class Obstacles {
public:
    /// `ignored` and all that is under it are left out; it may be no object.
    Obstacles(const World& world, ObjectId ignored, bool fixed_only = false);

    const Filter& filter() const { return filter_; }
    std::vector<Solid> within(const Obb& region);
    /// The objects behind the owners' numbers of those solids.
    std::vector<ObjectId> objects_of(std::span<const std::size_t> owners) const;
    /// The objects that boxes in the world overlap.
    std::vector<ObjectId> overlapping(std::span<const Obb> boxes);

private:
    std::size_t owner_of(ObjectId id);

    const World& world_;
    Filter filter_;
    std::vector<ObjectId> by_slot_;
};

}  // namespace diorama
