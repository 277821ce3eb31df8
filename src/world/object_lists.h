// The objects of each of a few rare sorts, in the world's order, so that finding the portals or the walls
// does not take a pass over all the furniture.
#pragma once

#include <bitset>

#include "world/object.h"

namespace diorama {

enum class Trait {
    part,       ///< Of the room.
    portal,     ///< A fixed one.
    character,  ///< A capsule that its owner moves.
    built,      ///< It has a `Structure`.
    hinged,     ///< It has a `Hinge`.
    platform,   ///< It is fixed, and moves.
    enclosing,  ///< It may be a wall or a floor: built as one, or a fixed box with a large side.
};

bool has_trait(const Object& object, Trait trait);

class ObjectLists {
public:
    std::span<const ObjectId> with(Trait trait) const { return lists_[static_cast<std::size_t>(trait)]; }
    /// As of the last `update`.
    bool is_listed(ObjectId id, Trait trait) const {
        return entries_[id.slot].traits[static_cast<std::size_t>(trait)];
    }
    /// It grows along the world's order.
    std::uint64_t key_of(ObjectId id) const { return entries_[id.slot].key; }

    /// Enters an object that has just been put at this place in the order.
    void insert(std::span<const Object* const> order, std::size_t rank);
    void update(const Object& object);
    void erase(ObjectId id) { set_traits(id, {}); }

private:
    static constexpr std::size_t trait_count = static_cast<std::size_t>(Trait::enclosing) + 1;
    using Traits = std::bitset<trait_count>;

    struct Entry {
        std::uint64_t key = 0;
        Traits traits;
    };

    void set_traits(ObjectId id, Traits traits);

    std::vector<Entry> entries_;  ///< By slot.
    std::array<std::vector<ObjectId>, trait_count> lists_;
};

}  // namespace diorama
