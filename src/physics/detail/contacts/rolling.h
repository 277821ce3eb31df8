// Lets a many-sided hull roll as the cylinder or cone that it stands for. Turned about its axis it is the
// same shape, so before its contacts are found it is turned until an edge points at the other shape.
#pragma once

#include "physics/detail/contacts/contact.h"
#include "physics/hull.h"

namespace diorama {

inline bool rolls(const Convex& shape) {
    return shape.hull && shape.hull->axis != vec3(0);
}

/// The part of its axis that is in it, or a little more.
Capsule axis_of(const Convex& shape);
/// With an edge toward a unit direction. Along its axis no edge is better than another, and it stays.
Convex rolled_toward(const Convex& shape, vec3 direction);
/// From `first` on, drops the contacts of the edges beside that one, which would brake it.
void drop_side_contacts(const Convex& shape, std::vector<Contact>& contacts, std::size_t first);

}  // namespace diorama
