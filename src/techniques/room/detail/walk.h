// Finds where a figure can walk, over stairs, ramps and terrain, and how much detail it passes there.
//
// Authors put their triangles where the player goes. The playable space is therefore the connected floor near
// the most detail, not the roof, the underside of the terrain or the inside of a block. Winding is used as
// evidence: the side that most faces show to a walker is taken as their front.
//
// Lengths are those of the height field, in any unit.
//
//     const Walk walk = walk_through(field, sightings_of(field, facets), 1.75F);
//     const bool playable = walk.region_of[field.index_of(span)] == walk.best;
#pragma once

#include "techniques/room/detail/height_field.h"

namespace diorama::surveying {

/// One side of a facet, and the span from whose top it is seen.
struct Sighting {
    int span = 0;
    float height = 0;  ///< The height of the facet's bottom above the span's top.
    float detail = 0;  ///< As a fraction of the model's total detail.
    bool anticlockwise = true;
    float wall_top = 0;  ///< The height of the facet's top above the span's. 0 unless it is upright.
};

std::vector<Sighting> sightings_of(const HeightField& field, std::span<const Facet> facets);

struct Walk {
    static constexpr int nowhere = -1;

    struct Region {
        float area = 0;
        float roofed_area = 0;
        float roofed_volume = 0;
        float front = 0;  ///< `front` and `back` sum `Walk::front` and `Walk::back` over the region.
        float back = 0;
        /// The parts of those sums from upright facets that reach above the waist.
        float front_of_walls = 0;
        float back_of_walls = 0;

        /// Back faces count a little, because some authors leave a room's faces pointing outward.
        float detail() const { return front + 0.2F * back; }
        /// A roof raises the score, so that a garden's trees do not outweigh the house.
        float merit() const { return detail() * (0.5F + 0.5F * roofed_area / area); }
    };

    // These three lists have one entry per span.
    std::vector<int> region_of;  ///< `nowhere` if the figure cannot stand on the span.
    std::vector<float> front;    ///< The fraction of the model's detail seen from the span, front on.
    std::vector<float> back;     ///< The fraction of the model's detail seen from behind.

    std::vector<Region> regions;
    int best = nowhere;
};

/// The figure's width and the steps that it climbs are in proportion to its `height`.
Walk walk_through(const HeightField& field, std::span<const Sighting> sightings, float height);

}  // namespace diorama::surveying
