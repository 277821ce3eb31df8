// Contact points between a body and a soup of two-sided triangles, for a rigid-body solver.
//
// Triangles are met one by one, with no adjacency, so they may have been cut a moment ago. Seams stay
// smooth all the same: a triangle's own normal is preferred, and an edge that lies in a surface that the
// body already rests on is no obstacle. A triangle always pushes toward the side of the body's centre.
//
//     for (const Triangle& triangle : nearby) add_contacts(box, triangle, tolerances, contacts);
//     reduce_contacts(contacts);
#pragma once

#include <vector>

#include "techniques/geometry/shapes.h"

namespace diorama {

struct Contact {
    vec3 point{0};   ///< On the triangle.
    vec3 normal{0};  ///< Toward the body.
    float gap = 0;   ///< Below 0 in overlap.
    bool on_face = false;    ///< The normal is the triangle's own.
    std::size_t source = 0;  ///< For the caller.
};

struct ContactTolerances {
    float margin = 0.002F;  ///< Gaps up to this wide still give a contact.
    vec3 last_step{0};      ///< The body may have sunk in by this much since it was last looked at,
    float last_turn = 0;    ///< and its corners by this much more.
};

void add_contacts(const Obb& box, const Triangle& triangle, const ContactTolerances& tolerances,
                  std::vector<Contact>& contacts);
void add_contacts(const Capsule& capsule, const Triangle& triangle, const ContactTolerances& tolerances,
                  std::vector<Contact>& contacts);

/// Drops the contacts at seams, and keeps at most four, spread wide, of each set that shares a normal.
void reduce_contacts(std::vector<Contact>& contacts);

}  // namespace diorama
