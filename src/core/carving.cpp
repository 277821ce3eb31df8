#include "core/carving.h"

#include "core/hasher.h"

namespace diorama {

std::uint64_t Cut::digest() const {
    Hasher hasher;
    for (const Run& run : runs) hasher.add(std::string_view(run.part), run.first, run.count);
    for (const Aabb& shell : shells) hasher.add(shell.min, shell.max);
    hasher.add(origin, ajar, area, has_twin, static_cast<float>(room_reading.unit),
               static_cast<int>(room_reading.up), room_bounds.min, room_bounds.max);
    return hasher.value();
}

Aabb Cut::bounds() const {
    Aabb all;
    for (const Aabb& shell : shells) all.add(shell);
    return all;
}

std::uint64_t Carving::digest() const {
    Hasher hasher;
    for (const CutPtr& cut : cuts) hasher.add(cut->digest());
    hasher.add(static_cast<int>(mounting), came_along);
    return hasher.value();
}

}  // namespace diorama
