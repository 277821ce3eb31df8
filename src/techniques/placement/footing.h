// Whether the solids at one side of an item hold it: the support polygon of a floor, a wall or a ceiling.
//
// All is in one frame with the room frame's axes, in metres, as in solids.h.
//
//     const bool stands = footing_of(pieces, Side::bottom, solids).grip == Grip::firm;
#pragma once

#include "techniques/placement/rules.h"
#include "techniques/placement/solids.h"

namespace diorama {

/// In metres: things stand on a rug or a threshold of this height, if only in part.
inline constexpr float thickest_rug = 0.03F;
/// In metres: a surface that is further from an item has no part in holding it.
inline constexpr float longest_settling = 0.05F;
/// In metres: `footing_of` needs the solids this far beyond the side, for the low end of a ramp.
inline constexpr float footing_depth = 0.3F;
/// In metres: an item that is this near a surface is flush with it.
inline constexpr float flush_gap = 2 * touching_depth;

enum class Grip {
    none,  ///< The side touches nothing, or only faces that are too steep to bear it.
    edge,  ///< It touches, but its middle is past the edge of the support polygon, so it would tip.
    firm,
};

struct Footing {
    Grip grip = Grip::none;
    float area = 0;                   ///< Of the support polygon, in square metres.
    std::vector<std::size_t> owners;  ///< Of the solids that it touches, each once.
};

/// A solid touches if the item would press on it after moving `gap` toward it. One that it overlaps does not.
Footing footing_of(std::span<const Piece> pieces, Side side, std::span<const Solid> solids,
                   float gap = flush_gap);

}  // namespace diorama
