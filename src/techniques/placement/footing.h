// Tests whether an item is supported, using its support polygon on a floor, wall or ceiling.
//
// Everything is in one frame with the axes of the room frame (see rules.h), in metres.
//
//     const bool stands = footing_of(pieces, Side::bottom, solids).grip == Grip::firm;
#pragma once

#include "techniques/placement/rules.h"
#include "techniques/placement/solids.h"

namespace diorama {

/// An item may stand partly on a rug or threshold up to this height, in metres.
inline constexpr float thickest_rug = 0.03F;
/// A surface further than this from an item does not support it, in metres.
inline constexpr float longest_settling = 0.05F;
/// `footing_of` needs the solids up to this many metres beyond the side, to find the low end of a ramp.
inline constexpr float footing_depth = 0.3F;
/// An item within this many metres of a surface is flush with it.
inline constexpr float flush_gap = 2 * touching_depth;

enum class Grip {
    none,  ///< The side touches nothing, or only faces that are too steep to support it.
    edge,  ///< The side touches, but its centre is outside the support polygon, so the item would tip.
    firm,
};

struct Footing {
    Grip grip = Grip::none;
    float area = 0;                   ///< The area of the support polygon, in square metres.
    std::vector<std::size_t> owners;  ///< The owners of the solids that the side touches, without duplicates.
};

/// How well `solids` support one side of an item. A solid counts as touching if the item would press on it
/// after moving `gap` toward it. A solid that the item overlaps does not count.
Footing footing_of(std::span<const Piece> pieces, Side side, std::span<const Solid> solids,
                   float gap = flush_gap);

}  // namespace diorama
