// Contact points for the rigid body solver, and contact reduction.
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
    vec3 point{0};           ///< On the surface that the body touches.
    vec3 normal{0};          ///< Toward the body.
    float gap = 0;           ///< Below 0 in overlap.
    bool on_face = false;    ///< The normal is a triangle's own.
    std::size_t source = 0;  ///< A tag for the caller's use.
};

/// Surfaces within this many metres of each other are touching.
inline constexpr float touching_gap = 0.002F;
/// Box edges are treated as bevelled by this much, so that a box slides over lower ledges.
inline constexpr float box_bevel = 0.002F;

inline bool is_touching(const Contact& contact) {
    return contact.gap <= touching_gap;
}

/// The same contact from the other body's point of view.
inline Contact reversed(const Contact& contact) {
    return {contact.point + contact.normal * contact.gap, -contact.normal, contact.gap};
}

/// Removes contacts at internal edges, and keeps at most four widely spread contacts per normal. A contact
/// with a gap is kept only if another with its normal touches. It then stops a box from rocking, whereas
/// alone it would deflect a body that only passes close by.
void reduce_contacts(std::vector<Contact>& contacts);

/// Redistributes the loads on four contacts as evenly as possible, keeping the total force and torque.
/// Otherwise the solver keeps whichever split it found first, and uneven friction pulls a sliding box
/// sideways.
void even_out(std::span<const Contact, 4> legs, std::span<float, 4> loads);

}  // namespace diorama
