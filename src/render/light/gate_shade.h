// Hides the seam in baked lighting where a surface continues through a portal. Near the portal, each side is
// blended halfway toward the other.
#pragma once

#include "render/light/gate_links.h"

namespace diorama {

/// Multiplies one face's texels in front of the opening by `1 + change`, fading out with distance.
void tint_toward(std::span<glm::u8vec4> slab, const LightGrid& grid, const Opening& entry, vec3 change);

/// Evens out the two sides of a scaling portal. Ambient occlusion has a fixed radius, so the small side would
/// be darker. `texels` are the finished slabs of all six faces.
void even_out_scaled_gates(std::span<glm::u8vec4> texels, const LightGrid& grid, const GateLinks& links);

}  // namespace diorama
