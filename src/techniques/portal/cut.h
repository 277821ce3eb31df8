// Opens a wall for one shape that is in a gate, and leaves it whole for everything else.
//
// No mesh is changed. The few triangles near the shape are cut as they are met: the opening goes, and so
// does all that is behind the wall's skin, since for this shape that space is the far side of the gate.
// So any mesh works, with any number of skins, and shooting a portal costs nothing.
//
// A shape can also get behind the opening's plane by going round the rim, into a recess or past a pillar.
// There it has to meet this side's triangles: see `enters` and `side_passed`. The rim is always solid, so a
// shape cannot slip from one case into the other.
//
// All is in the world, in metres. An opening's front is its +Z, as in gate.h.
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

/// What is within this distance of an opening's plane counts as lying in it.
inline constexpr float opening_thickness = 0.001F;

/// Whether a shape with its centre in front of the opening can get into it by moving up to `reach`.
bool reaches(const Opening& opening, const Obb& box, float reach);
/// For a capsule the move is `displacement`, and then up to `reach` in any direction.
bool reaches(const Opening& opening, const Capsule& capsule, vec3 displacement, float reach);

/// Whether a straight move takes any of a capsule through the opening, and not past it. `origin` is where its
/// centre was when the step began, since a later move of that step may start behind the plane.
bool enters(const Opening& opening, const Reach& move, vec3 origin);

/// For a shape that is beside the opening: the plane through that edge of the rim, facing the shape. In front
/// of it the shape meets this side's triangles at any depth, and none from beyond the gate.
std::optional<Plane> side_passed(const Opening& opening, const Obb& box);
std::optional<Plane> side_passed(const Opening& opening, const Capsule& capsule);

/// Whether the box has a part on each side of the opening's plane, inside its rim.
bool straddles(const Opening& opening, const Obb& box);

/// Keeps `pass.behind` for a box that is about to move for this time. Without it, what comes through a
/// free-standing portal from the back would find half of itself in the gate as its centre passed the plane.
void note_side(GatePass& pass, std::span<const Gate> gates, const Obb& box, vec3 velocity, float seconds);

/// Appends what is left of a triangle on the entry's side.
void cut_open(const Opening& entry, const Triangle& triangle, std::vector<Triangle>& out,
              const std::optional<Plane>& beside = std::nullopt);

/// The solid rim. For an opening that stands proud, the sides of the short tunnel back to its wall; else a
/// narrow frame just inside the wall, which is met only where the wall ends at the opening.
std::array<Triangle, 8> jambs(const Opening& opening);

/// In front of this plane lies what can be met beyond an exit. The exit's own wall is behind it.
Plane beyond(const Opening& exit);

}  // namespace diorama
