// Contact points between a body and a soup of two-sided triangles, for a rigid-body solver.
//
// Triangles are met one by one, with no adjacency, so they may have been cut a moment ago. Seams stay
// smooth all the same: a triangle's own normal is preferred, and an edge that lies in a surface that the
// body already rests on is no obstacle. A triangle always pushes toward the side of the body's centre.
//
//     for (const Triangle& triangle : nearby) add_contacts(box, triangle, tolerances, contacts);
//     reduce_contacts(contacts);
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "techniques/geometry/shapes.h"

namespace diorama {

struct Contact {
    vec3 point{0};           ///< On the triangle.
    vec3 normal{0};          ///< Toward the body.
    float gap = 0;           ///< Below 0 in overlap.
    bool on_face = false;    ///< The normal is the triangle's own.
    std::size_t source = 0;  ///< For the caller.
};

/// In metres. Surfaces this near each other are touching.
inline constexpr float touching_gap = 0.002F;

struct ContactTolerances {
    vec3 last_step{0};    ///< The body may have sunk in by this much since it was last looked at,
    float last_turn = 0;  ///< and its corners by this much more.

    /// The widest gap that gives a contact: what the next step may close, within reason.
    float margin() const { return touching_gap + std::min(glm::length(last_step) + last_turn, 0.04F); }
};

void add_contacts(const Obb& box, const Triangle& triangle, const ContactTolerances& tolerances,
                  std::vector<Contact>& contacts);
void add_contacts(const Capsule& capsule, const Triangle& triangle, const ContactTolerances& tolerances,
                  std::vector<Contact>& contacts);

/// Drops the contacts at seams, and keeps at most four, spread wide, of each set that shares a normal.
/// A contact with a gap stays only beside one of its set that touches: there it stops a box from rocking,
/// while alone it would deflect what merely passes close by.
void reduce_contacts(std::vector<Contact>& contacts);

/// Four legs can share a load in many ways, and a solver keeps whichever it found first, so that friction
/// pulls a sliding box aside. This gives the evenest share that has the same force and torque.
void even_out(std::span<const Contact, 4> legs, std::span<float, 4> loads);

}  // namespace diorama
