// Measures how well characters of different sizes could move through a model, for one candidate up axis.
//
// Doorways, corridors and ceilings stop a figure that is too large, and steps stop one that is too small.
// With the wrong up axis, the "floors" are walls, which connect at no size.
//
//     const Usability use = measure_usability(mesh, basis, facets);
//     const float fraction = use.reach(1.75F / metres_per_length);
#pragma once

#include "techniques/room/detail/facets.h"

namespace diorama::surveying {

struct Usability {
    struct Trial {
        float figure = 0;  ///< The figure's height.
        float reach = 0;   ///< The fraction of the model's detail that the figure reaches without jumping.
    };

    std::vector<Trial> trials;  ///< The smallest figure first.
    float extent = 0;           ///< The longer side of the plan.
    float passage = 0;  ///< The figure height at which much of the model is first cut off, or 0 if never.
    float best_reach = 0;
    float mean_reach = 0;

    /// Interpolates between the two nearest trials. 0 for a figure larger than all of them.
    float reach(float figure) const;
};

/// `basis` has the axis to try as +Y, and `facets` are in its coordinates.
Usability measure_usability(MeshView mesh, const Basis& basis, std::span<const Facet> facets);

}  // namespace diorama::surveying
