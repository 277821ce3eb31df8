// Lets the solver handle bodies that touch through portals of different sizes.
//
// Such portals conserve neither mass nor momentum, so their two sides cannot be solved in metres and
// kilograms. Instead, each body gets a factor that brings all touching bodies to one scale, as if the portals
// were plain doorways. Lengths and speeds are multiplied by the factor, and masses by its cube.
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
    /// `apply` and `undo` do nothing unless a contact involves a scaled clone.
    void apply(std::span<SolverBody> bodies, std::span<SolverContact> contacts);
    void undo(std::span<SolverBody> bodies, std::span<SolverContact> contacts) const;

private:
    void rescale(std::span<SolverBody> bodies, std::span<SolverContact> contacts, bool back) const;
    /// `ratio` is the factor of `first` divided by that of `second`. If a loop of bodies implies two ratios,
    /// the earlier one wins.
    void join(int first, int second, float ratio);
    float factor(int body) const { return root_of(body).second; }
    std::pair<int, float> root_of(int body) const;

    struct Link {
        int parent;
        float ratio;  ///< This body's factor divided by its parent's.
        int size;
    };
    std::vector<Link> links_;  ///< Empty if all bodies have the same scale.
};

}  // namespace diorama
