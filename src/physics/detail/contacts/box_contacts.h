// Contact points of a box, by separating axes and clipping (Gregorius, "Robust Contact Creation", 2015).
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

/// None unless they touch; then also the points of the same face that are still apart.
void add_contacts(const Obb& box, const Obb& other, std::vector<Contact>& contacts);

// The steps, which serve for triangles too.

/// Which of the box's axes is most along a direction, either way, and the cosine between them.
std::pair<int, float> nearest_axis(const Obb& box, vec3 direction);
/// The face that looks most along a direction, inset by `box_bevel`.
Polygon face_toward(const Obb& box, vec3 direction);
/// The ends of the edge along one of its axes that is farthest in a direction.
std::pair<vec3, vec3> edge_toward(const Obb& box, int axis, vec3 direction);
/// Cuts `part` to the outline of the face that it pushes on along `normal`, and adds its corners that are
/// within `margin` of that face.
void add_pressing_points(const Obb& box, Polygon part, vec3 normal, float margin,
                         std::vector<Contact>& contacts);

/// An edge that lies this flat across a face has to hold it at both ends, or the box rocks on it.
inline constexpr float flat_edge_cosine = 0.95F;

}  // namespace diorama
