// What a frame's hole, fourth walls and doll's-house view leave out, as the shaders have it. A click,
// and a ray that measures the picture, have to pass through the same places.
#pragma once

#include "core/frame.h"

namespace diorama {

/// Where the doll's-house view cuts a storey, in metres.
namespace cut_height {
/// Everything above this is cut away.
inline constexpr float under_ceiling = 0.06F;
/// Things that hang no further than this below the cut, such as a flat lamp, are removed with the ceiling.
inline constexpr float ceiling_fittings = 0.12F;
/// Heights over the floor: of the stub of a near wall, and from which a roof is cut.
inline constexpr float stub = 0.3F;
inline constexpr float head = 1.7F;
}  // namespace cut_height

/// Whether the plan has floor under or over `point`.
bool is_indoors(const FloorPlan& plan, vec3 point);

/// Whether most of a surface of `item` is left out at this point of a line of sight. `normal` faces the eye.
bool is_cut_away(const Frame& frame, const DrawItem& item, const Ray& sight, vec3 point, vec3 normal);

/// Above this, the doll's-house view takes what faces upward for a roof.
float roof_height(const Storey& storey, vec3 eye);

}  // namespace diorama
