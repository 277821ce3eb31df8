// A handle to an object of your world, which the techniques only compare and hand back.
//
//     if (trace.hit) highlight(objects[trace.hit->object.slot]);
#pragma once

#include <compare>
#include <cstdint>

namespace diorama {

/// Names an object of a world. Once the object is removed its id finds nothing, though the slot is reused.
struct ObjectId {
    std::uint32_t slot = 0;
    std::uint32_t generation = 0;  ///< 0 for no object.

    explicit operator bool() const { return generation != 0; }
    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads it.
    auto operator<=>(const ObjectId&) const = default;
};

/// The number by which casts, the camera and the character know an object. 0 is none.
using ObjectKey = std::uint64_t;

inline ObjectKey key_of(ObjectId id) {
    return (static_cast<std::uint64_t>(id.generation) << 32U) | id.slot;
}
inline ObjectId id_of(ObjectKey key) {
    return {static_cast<std::uint32_t>(key), static_cast<std::uint32_t>(key >> 32U)};
}

}  // namespace diorama
