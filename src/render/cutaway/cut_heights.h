// Where the doll's-house view cuts a storey, in metres. A click has to pass through the same places.
#pragma once

namespace diorama::cut_height {

/// Everything above this is cut away.
inline constexpr float under_ceiling = 0.06F;
/// Things that hang no further than this below the cut, such as a flat lamp, are removed with the ceiling.
inline constexpr float ceiling_fittings = 0.12F;
/// Heights over the floor: of the stub of a near wall, and from which a roof is cut.
inline constexpr float stub = 0.3F;
inline constexpr float head = 1.7F;

}  // namespace diorama::cut_height
