// Lets the solver work on bodies that touch through portals of two sizes.
//
// Such a portal keeps neither mass nor momentum, so its two sides cannot be solved in metres and kilograms.
// Each body is given a factor instead, which brings all that touch each other to one scale, as if the portals
// were doorways. Lengths and speeds take that factor, masses its cube.
//
//     scales.apply(bodies, contacts);
//     solver.solve(bodies, contacts, seconds, passes);
//     scales.undo(bodies, contacts);
#pragma once

#include "physics/detail/solver/contact_solver.h"

namespace diorama {

/// Union-find with a ratio on each link.
class CommonScale {
public:
    /// Neither does anything unless a contact is that of a scaled clone.
    void apply(std::span<SolverBody> bodies, std::span<SolverContact> contacts);
    void undo(std::span<SolverBody> bodies, std::span<SolverContact> contacts) const;

private:
    void rescale(std::span<SolverBody> bodies, std::span<SolverContact> contacts, bool back) const;
    /// `ratio` is the factor of `first` over that of `second`. A loop of bodies that asks for two ratios
    /// keeps the first.
    void join(int first, int second, float ratio);
    float factor(int body) const { return root_of(body).second; }
    std::pair<int, float> root_of(int body) const;

    struct Link {
        int parent;
        float ratio;  ///< Its factor over its parent's.
        int size;
    };
    std::vector<Link> links_;  ///< Empty while all are at one scale.
};

}  // namespace diorama
