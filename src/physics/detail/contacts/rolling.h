// Makes a many-sided hull roll like the cylinder or cone that it approximates. Rotation about the axis does
// not change the true shape, so before contact generation the hull is rotated until an edge faces the other
// shape.
#pragma once

#include "physics/detail/contacts/contact.h"
#include "physics/hull.h"

namespace diorama {

inline bool rolls(const Convex& shape) {
    return shape.hull && shape.hull->axis != vec3(0);
}

/// The segment of the shape's axis that lies inside the shape, or slightly more.
Capsule axis_of(const Convex& shape);
/// The shape, rotated so that an edge faces a unit direction. Unchanged if the direction is along its axis.
Convex rolled_toward(const Convex& shape, vec3 direction);
/// From index `first` on, removes the contacts of the neighbouring edges, which would brake the roll.
void drop_side_contacts(const Convex& shape, std::vector<Contact>& contacts, std::size_t first);

}  // namespace diorama
