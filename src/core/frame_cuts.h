// CPU versions of the shaders' cuts: the hole, the fourth walls and the doll's-house view. Picking and
// visibility rays use them to pass through the surfaces that are not drawn.
#pragma once

#include "core/frame.h"

namespace diorama {

/// Where the doll's-house view cuts a storey, in metres.
namespace cut_height {
/// Distance of the cut below the ceiling. Everything above the cut is removed.
inline constexpr float under_ceiling = 0.06F;
/// Things that hang no further than this below the cut, such as a flat lamp, are removed with the ceiling.
inline constexpr float ceiling_fittings = 0.12F;
/// Heights above the floor. Near walls are cut down to `stub`, and roofs are removed above `head`.
inline constexpr float stub = 0.3F;
inline constexpr float head = 1.7F;
}  // namespace cut_height

/// Whether the plan has floor under or over `point`.
bool is_indoors(const FloorPlan& plan, vec3 point);

/// Whether the surface of `item` is more than half cut away where `sight` hits it at `point`. `normal` faces
/// the eye.
bool is_cut_away(const Frame& frame, const DrawItem& item, const Ray& sight, vec3 point, vec3 normal);

/// The height above which the doll's-house view treats upward-facing surfaces as roof and removes them.
float roof_height(const Storey& storey, vec3 eye);

}  // namespace diorama
