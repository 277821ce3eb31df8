// Hides the step in baked shade where a surface runs through a gate. Toward the gate, each side's shade goes
// half the way to the other's.
#pragma once

#include "render/light/gate_links.h"

namespace diorama {

/// Multiplies one face's texels before the opening by `1 + change`, less and less with the distance.
void tint_toward(std::span<glm::u8vec4> slab, const LightGrid& grid, const Opening& entry, vec3 change);

/// Ambient occlusion reaches as far in a small passage as in a large one, so the small side of a gate that
/// scales is darker. `texels` are the finished slabs of all six faces.
void even_out_scaled_gates(std::span<glm::u8vec4> texels, const LightGrid& grid, const GateLinks& links);

}  // namespace diorama
