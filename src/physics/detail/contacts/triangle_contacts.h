// Contact points between a body and a soup of two-sided triangles, for a rigid-body solver.
//
// Triangles are handled one by one, without adjacency, so they may be freshly clipped. Two rules prevent
// ghost collisions at internal edges: the face normal is preferred, and an edge is ignored if it lies in a
// surface that the body already rests on. A triangle always pushes toward the side that the body's centre is
// on.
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
    vec3 last_step{0};              ///< The body's last move, which bounds how deep it may have sunk in.
    float last_turn = 0;            ///< The extra distance that rotation moved its corners.
    bool stopped_at_touch = false;  ///< True if a sweep stopped the body before it could sink in.

    /// The widest gap that produces a contact: the distance that the next step may close, up to a limit.
    float margin() const { return touching_gap + std::min(glm::length(last_step) + last_turn, 0.04F); }
};

void add_contacts(const Obb& box, const Triangle& triangle, const ContactTolerances& tolerances,
                  std::vector<Contact>& contacts);
void add_contacts(const Capsule& capsule, const Triangle& triangle, const ContactTolerances& tolerances,
                  std::vector<Contact>& contacts);
void add_contacts(const Convex& shape, const Triangle& triangle, const ContactTolerances& tolerances,
                  std::vector<Contact>& contacts);

}  // namespace diorama
