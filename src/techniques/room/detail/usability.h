// Measures how well a model of unknown unit would serve a person of any size, taking one axis as up.
//
// A figure that is too large is stopped by doorways, corridors and ceilings, and one that is too small by
// steps. Walls that are taken for floors join up at no size.
//
//     const Usability use = measure_usability(mesh, basis, facets);
//     const float fraction = use.reach(1.75F / metres_per_length);
#pragma once

#include "techniques/room/detail/facets.h"

namespace diorama::surveying {

struct Usability {
    struct Trial {
        float figure = 0;  ///< Its height.
        float reach = 0;   ///< The fraction of the model's detail that it passes without a jump.
    };

    std::vector<Trial> trials;  ///< The smallest figure first.
    float extent = 0;           ///< The longer side of the plan.
    float passage = 0;          ///< The height at which a figure is first shut out of much; 0 if none is.
    float best_reach = 0;
    float mean_reach = 0;

    /// Between the two nearest trials; 0 for a figure that is larger than all.
    float reach(float figure) const;
};

/// `basis` has the axis to try as +Y, and `facets` are in its coordinates.
Usability measure_usability(MeshView mesh, const Basis& basis, std::span<const Facet> facets);

}  // namespace diorama::surveying
