// Contact points between a body and a soup of two-sided triangles, for a rigid-body solver.
//
// Triangles are met one by one, with no adjacency, so they may have been cut a moment ago. Seams stay
// smooth all the same: a triangle's own normal is preferred, and an edge that lies in a surface that the
// body already rests on is no obstacle. A triangle always pushes toward the side of the body's centre.
//
// Units and signs are those of contact.h.
//
//     for (const Triangle& triangle : nearby) add_contacts(box, triangle, tolerances, contacts);
//     reduce_contacts(contacts);
#pragma once

#include <algorithm>

#include "physics/convex.h"
#include "physics/detail/contacts/contact.h"

namespace diorama {

struct ContactTolerances {
    vec3 last_step{0};              ///< The body may have sunk in by this much since it was last looked at,
    float last_turn = 0;            ///< and its corners by this much more.
    bool stopped_at_touch = false;  ///< Unless a sweep has kept it from sinking in.

    /// The widest gap that gives a contact: what the next step may close, within reason.
    float margin() const { return touching_gap + std::min(glm::length(last_step) + last_turn, 0.04F); }
};

void add_contacts(const Obb& box, const Triangle& triangle, const ContactTolerances& tolerances,
                  std::vector<Contact>& contacts);
void add_contacts(const Capsule& capsule, const Triangle& triangle, const ContactTolerances& tolerances,
                  std::vector<Contact>& contacts);
void add_contacts(const Convex& shape, const Triangle& triangle, const ContactTolerances& tolerances,
                  std::vector<Contact>& contacts);

}  // namespace diorama
