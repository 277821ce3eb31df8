// Where the doll's-house view cuts a storey, in metres. A click has to pass through the same places.
#pragma once

namespace diorama::cut_height {

/// The top of all that is left.
inline constexpr float under_ceiling = 0.06F;
/// What reaches no further than this below that, such as a flat lamp, goes with the ceiling.
inline constexpr float ceiling_fittings = 0.12F;
/// Over the floor: what stays of a near wall, and where a roof begins to go.
inline constexpr float stub = 0.3F;
inline constexpr float head = 1.7F;

}  // namespace diorama::cut_height
