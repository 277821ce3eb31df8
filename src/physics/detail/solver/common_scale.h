// Lets the solver work on bodies that touch through portals of two sizes.
//
// Such a portal keeps neither mass nor momentum, so its two sides cannot be solved in metres and kilograms.
// Each body is given a factor instead, which brings all that touch each other to one scale, as if the portals
// were doorways. Lengths and speeds take that factor, masses its cube.
//
//     scales.reset(bodies.size());
//     scales.join(near_body, far_body, gate.map.scale);
//     const SolverBody alike = scaled(bodies[far_body], scales.factor(far_body));
#pragma once

#include "physics/detail/solver/contact_solver.h"

namespace diorama {

/// Union-find with a ratio on each link.
class CommonScale {
public:
    void reset(std::size_t bodies);
    /// `ratio` is the factor of `first` over that of `second`. A loop of bodies that asks for two ratios
    /// keeps the first.
    void join(int first, int second, float ratio);
    float factor(int body) const { return root_of(body).second; }

private:
    std::pair<int, float> root_of(int body) const;

    struct Link {
        int parent;
        float ratio;  ///< Its factor over its parent's.
        int size;
    };
    std::vector<Link> links_;
};

SolverBody scaled(SolverBody body, float factor);
SolverContact scaled(SolverContact contact, float factor);

}  // namespace diorama
