// Where a figure can walk, over stairs, ramps and terrain, and how much of the model it passes there.
//
// Authors put their triangles where the player goes. So the playable space is the connected floor that comes
// near the most detail, and not the roof, the underside of the terrain or the inside of a block. Winding is
// evidence here: the side of its faces that a model mostly shows to a walker is taken for their front.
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
    float height = 0;  ///< Of the facet's foot over that top.
    float detail = 0;  ///< As a fraction of the model's.
    bool anticlockwise = true;
    float wall_top = 0;  ///< Over that top too; 0 unless the facet is upright.
};

std::vector<Sighting> sightings_of(const HeightField& field, std::span<const Facet> facets);

struct Walk {
    static constexpr int nowhere = -1;

    struct Region {
        float area = 0;
        float roofed_area = 0;
        float roofed_volume = 0;
        float front = 0;  ///< The sums of the walk's `front` and `back` over it.
        float back = 0;
        float front_of_walls = 0;  ///< Their parts that are upright, and reach above the waist.
        float back_of_walls = 0;

        /// Backs count a little, since some authors leave a room's faces turned outward.
        float detail() const { return front + 0.2F * back; }
        /// A roof counts for it, so that a garden's trees do not outweigh the house.
        float merit() const { return detail() * (0.5F + 0.5F * roofed_area / area); }
    };

    // Each has an entry for every span.
    std::vector<int> region_of;  ///< `nowhere` if the figure cannot stand on it.
    std::vector<float> front;    ///< The fraction of the model's detail that is seen from it.
    std::vector<float> back;     ///< The same for what is seen from behind.

    std::vector<Region> regions;
    int best = nowhere;
};

/// The figure's width and the steps that it climbs are in proportion to its `height`.
Walk walk_through(const HeightField& field, std::span<const Sighting> sightings, float height);

}  // namespace diorama::surveying
