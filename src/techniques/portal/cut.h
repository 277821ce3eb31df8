// Collision with a wall that has a portal in it. Cuts the opening out of the wall for a shape that is in the
// gate, and leaves the wall solid for everything else.
//
// No mesh is modified. The triangles near the shape are clipped during each query. Clipping removes the
// opening and everything behind the wall's surface, because for this shape that space belongs to the far side
// of the gate. Any mesh works, with single- or double-sided walls, and placing a portal rebuilds nothing.
//
// A shape can also get behind the opening's plane by going around the rim, into a recess or past a pillar.
// There it must collide with this side's triangles: see `enters` and `side_passed`. The rim is always solid,
// so a shape cannot slip from one case into the other.
//
// Everything is in world space, in metres. An opening's front is its +Z, as in gate.h.
//
//     std::vector<Triangle> opened;
//     if (reaches(gate.entry, box, step_length)) {
//         const auto beside = side_passed(gate.entry, box);
//         for (const Triangle& triangle : nearby) cut_open(gate.entry, triangle, opened, beside);
//     }
#pragma once

#include <vector>

#include "techniques/geometry/sweep.h"
#include "techniques/portal/gate.h"

namespace diorama {

/// Points within this distance of an opening's plane count as lying in it.
inline constexpr float opening_thickness = 0.001F;

/// Whether a shape with its centre in front of the opening can get into it by moving up to `reach`.
bool reaches(const Opening& opening, const Obb& box, float reach);
/// Whether a capsule can get into the opening by moving `displacement`, then up to `reach` in any direction.
bool reaches(const Opening& opening, const Capsule& capsule, vec3 displacement, float reach);

/// Whether a sweep takes any part of a capsule through the opening, as opposed to past it. `origin` is the
/// capsule's centre at the start of the step, because a later sweep in that step may start behind the plane.
bool enters(const Opening& opening, const Reach& move, vec3 origin);

/// If the shape is beside the opening, returns the plane through the nearest edge of the rim, facing the
/// shape. In front of that plane, the shape collides with this side's triangles at any depth, and with none
/// from beyond the gate.
std::optional<Plane> side_passed(const Opening& opening, const Obb& box);
std::optional<Plane> side_passed(const Opening& opening, const Capsule& capsule);

/// Whether the box has a part on each side of the opening's plane, inside its rim.
bool straddles(const Opening& opening, const Obb& box);

/// Updates `pass.behind` for a box that is about to move for `seconds`. Without this, a body that passes
/// through a free-standing portal from the back would suddenly be half inside the gate when its centre
/// crossed the plane.
void note_side(GatePass& pass, std::span<const Gate> gates, const Obb& box, vec3 velocity, float seconds);

/// Cuts the opening out of a triangle on the entry's side, and appends the remaining pieces.
void cut_open(const Opening& entry, const Triangle& triangle, std::vector<Triangle>& out,
              const std::optional<Plane>& beside = std::nullopt);

/// Collision triangles for the rim. If the opening is raised off its wall (`lift`), they are the sides of the
/// short tunnel back to the wall. Otherwise they are a narrow frame just inside the wall, which is hit only
/// where the wall ends at the opening.
std::array<Triangle, 8> jambs(const Opening& opening);

/// The plane that bounds collision beyond an exit. The exit's own wall is behind the plane.
Plane beyond(const Opening& exit);

}  // namespace diorama
