// Contact points for a rigid-body solver, and what is done to a set of them before it is solved.
//
// Lengths are metres. A normal has unit length and points toward the body; a gap is negative in overlap.
//
//     reduce_contacts(contacts);
//     for (const Contact& contact : contacts) add_to_solver(contact.point, contact.normal, contact.gap);
#pragma once

#include <span>
#include <vector>

#include "techniques/geometry/shapes.h"

namespace diorama {

struct Contact {
    vec3 point{0};           ///< On what the body touches.
    vec3 normal{0};          ///< Toward the body.
    float gap = 0;           ///< Below 0 in overlap.
    bool on_face = false;    ///< The normal is a triangle's own.
    std::size_t source = 0;  ///< For the caller.
};

/// In metres. Surfaces this near each other are touching.
inline constexpr float touching_gap = 0.002F;
/// A box's edges are treated as bevelled by this much, so that it slides over ledges that are lower.
inline constexpr float box_bevel = 0.002F;

inline bool is_touching(const Contact& contact) {
    return contact.gap <= touching_gap;
}

/// As the other body meets it.
inline Contact reversed(const Contact& contact) {
    return {contact.point + contact.normal * contact.gap, -contact.normal, contact.gap};
}

/// Drops the contacts at seams, and keeps at most four, spread wide, of each set that shares a normal.
/// A contact with a gap stays only beside one of its set that touches: there it stops a box from rocking,
/// while alone it would deflect what merely passes close by.
void reduce_contacts(std::vector<Contact>& contacts);

/// Four legs can share a load in many ways, and a solver keeps whichever it found first, so that friction
/// pulls a sliding box aside. This gives the evenest share that has the same force and torque.
void even_out(std::span<const Contact, 4> legs, std::span<float, 4> loads);

}  // namespace diorama
