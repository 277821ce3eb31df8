// Contact manifolds for a box, by SAT and clipping (Gregorius, "Robust Contact Creation", 2015).
//
// Both boxes are in one frame, in metres. Points lie on `other`, and normals point from it toward `box`.
//
//     std::vector<Contact> contacts;
//     add_contacts(box, other, contacts);  // up to eight, which push `box`
#pragma once

#include <utility>

#include "physics/detail/contacts/contact.h"
#include "techniques/geometry/polygon.h"

namespace diorama {

/// Adds nothing unless the boxes touch. If they do, also adds the points of that face that are still apart.
void add_contacts(const Obb& box, const Obb& other, std::vector<Contact>& contacts);

// Helpers, which triangle contacts use too.

/// The box axis most parallel to `direction`, and the absolute cosine between them.
std::pair<int, float> nearest_axis(const Obb& box, vec3 direction);
/// The face whose normal is closest to `direction`, inset by `box_bevel`.
Polygon face_toward(const Obb& box, vec3 direction);
/// The ends of the supporting edge in `direction`, among the edges parallel to `axis`.
std::pair<vec3, vec3> edge_toward(const Obb& box, int axis, vec3 direction);
/// Clips `part` to the outline of the box face that it pushes on along `normal`. Adds a contact for each
/// remaining corner within `margin` of that face.
void add_pressing_points(const Obb& box, Polygon part, vec3 normal, float margin,
                         std::vector<Contact>& contacts);

/// An edge that lies this flat on a face needs a contact at both ends, or the box rocks.
inline constexpr float flat_edge_cosine = 0.95F;

}  // namespace diorama
