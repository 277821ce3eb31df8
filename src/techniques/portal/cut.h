// Opens a wall for one shape that is in a gate, and leaves it whole for everything else.
//
// No mesh is changed. The few triangles near the shape are cut as they are met: the opening goes, and so
// does all that is behind the wall's skin, since for this shape that space is the far side of the gate.
// So any mesh works, with any number of skins, and shooting a portal costs nothing.
//
// All is in the world, in metres. An opening's front is its +Z, as in gate.h.
//
//     std::vector<Triangle> opened;
//     if (reaches(gate.entry, box, step_length)) {
//         for (const Triangle& triangle : nearby) cut_open(gate.entry, triangle, opened);
//     }
#pragma once

#include <vector>

#include "techniques/portal/gate.h"

namespace diorama {

/// What is within this distance of an opening's plane counts as lying in it.
inline constexpr float opening_thickness = 0.001F;

/// Whether a shape with its centre in front of the opening can get into it by moving up to `reach`.
bool reaches(const Opening& opening, const Obb& box, float reach);
/// For a capsule the move is `displacement`, and then up to `reach` in any direction.
bool reaches(const Opening& opening, const Capsule& capsule, vec3 displacement, float reach);

/// Whether the box has a part on each side of the opening's plane, inside its rim.
bool straddles(const Opening& opening, const Obb& box);

/// Appends what is left of a triangle on the entry's side.
void cut_open(const Opening& entry, const Triangle& triangle, std::vector<Triangle>& out);

/// The sides of the short tunnel from an opening that stands proud back to its wall.
std::array<Triangle, 8> jambs(const Opening& opening);

/// In front of this plane lies what can be met beyond an exit. The exit's own wall is behind it.
Plane beyond(const Opening& exit);

}  // namespace diorama
