// Lists of the rare kinds of object, in the order of `World::objects`, so that finding the portals or the
// walls does not scan all the furniture.
#pragma once

#include <bitset>

#include "world/object.h"

namespace diorama {

enum class Trait {
    part,       ///< A part of the room.
    portal,     ///< A fixed portal.
    character,  ///< A capsule that its owner moves.
    built,      ///< It has a `Structure`.
    hinged,     ///< It has a `Hinge`.
    platform,   ///< A fixed object that moves.
    enclosing,  ///< A possible wall or floor: either built as one, or a fixed box with a large face.
};

bool has_trait(const Object& object, Trait trait);

class ObjectLists {
public:
    std::span<const ObjectId> with(Trait trait) const { return lists_[static_cast<std::size_t>(trait)]; }
    /// Whether the object had the trait at its last `update`.
    bool is_listed(ObjectId id, Trait trait) const {
        return entries_[id.slot].traits[static_cast<std::size_t>(trait)];
    }
    /// A sort key that increases in the order of `World::objects`.
    std::uint64_t key_of(ObjectId id) const { return entries_[id.slot].key; }

    /// Adds the object that has just been inserted at `order[rank]`.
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
