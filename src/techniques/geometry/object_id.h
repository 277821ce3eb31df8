// An opaque handle to an object of your world. The techniques only compare handles and return them.
//
//     if (trace.hit) highlight(objects[trace.hit->object.slot]);
#pragma once

#include <compare>
#include <cstdint>

namespace diorama {

/// A generational handle. When an object is removed its id goes stale, even if the slot is reused.
struct ObjectId {
    std::uint32_t slot = 0;
    std::uint32_t generation = 0;  ///< 0 for no object.

    explicit operator bool() const { return generation != 0; }
    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads it.
    auto operator<=>(const ObjectId&) const = default;
};

/// The id of an object in casts, the camera and the character. 0 means no object.
using ObjectKey = std::uint64_t;

inline ObjectKey key_of(ObjectId id) {
    return (static_cast<std::uint64_t>(id.generation) << 32U) | id.slot;
}
inline ObjectId id_of(ObjectKey key) {
    return {static_cast<std::uint32_t>(key), static_cast<std::uint32_t>(key >> 32U)};
}

}  // namespace diorama
