// One level of boxes, as several engines would answer for it. A box's key is `box_key` of its place.
#pragma once

#include <memory>

#include "techniques/geometry/casts.h"

namespace diorama::test {

using Boxes = std::vector<Obb>;

inline ObjectKey box_key(std::size_t index) {
    return key_of({static_cast<std::uint32_t>(index), 1});
}

enum class Engine {
    exact,         ///< From the boxes' distance fields, in double. It shares no code with the techniques.
    one_contact,   ///< The same, with the level as one object: one contact, and no hit from within it.
    bullet_boxes,  ///< Bullet's own convex sweeps and contact tests.
    bullet_mesh,
};

std::unique_ptr<Casts> make_casts(Engine engine, const Boxes& boxes);

/// By the distance fields. Below 0 in overlap.
double gap_to(const Boxes& boxes, const Capsule& capsule);

}  // namespace diorama::test
