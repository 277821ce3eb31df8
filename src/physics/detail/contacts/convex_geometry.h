// Separation and contact points between convex shapes.
//
// Both shapes are in one frame. Units and signs are those of contact.h.
//
//     const Convex ball{{{center}, vec3(radius)}, true};
//     add_contacts(ball, Convex{crate}, contacts);  // which push the ball
#pragma once

#include "physics/convex.h"
#include "physics/detail/contacts/contact.h"
#include "techniques/geometry/separation.h"

namespace diorama {

/// Sets only `gap` and `axis`. The gap never exceeds the true distance.
Separation separation(const Convex& shape, const Convex& other);
Separation separation(const Convex& shape, const Triangle& triangle);

/// Adds nothing unless the shapes touch. Points lie on `other`.
void add_contacts(const Convex& shape, const Convex& other, std::vector<Contact>& contacts);

}  // namespace diorama
