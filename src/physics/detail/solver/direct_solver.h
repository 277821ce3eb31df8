// Solves all the contacts of a stack together, so that mass ratios and stack height do not matter.
//
// It uses the method of multipliers (an augmented Lagrangian). Each round treats the contacts as very stiff
// dampers, finds the velocities by Newton's method with a line search, and takes the dampers' impulses as the
// contact impulses. Friction limits come from the previous round's loads, which keeps each round convex.
//
//     if (!direct.solve(squeezed_contacts, tolerance, most_steps)) iterate(squeezed_contacts);
#pragma once

#include "physics/detail/solver/contact_rows.h"
#include "physics/detail/solver/skyline_matrix.h"

namespace diorama {

/// Keeps no state between calls except scratch buffers.
class DirectSolver {
public:
    /// Improves the impulses until every contact is within `tolerance` m/s, for at most `most_steps` Newton
    /// steps. Returns false if it did not converge, or if the contact graph is too dense to solve cheaply.
    bool solve(std::span<ContactRows* const> contacts, float tolerance, int most_steps);

private:
    struct Damper {
        ContactRows* contact;
        int width;                       ///< The number of columns: 6 for each side that moves.
        std::array<int, 12> columns;     ///< Indices of the unknowns.
        std::array<dvec3, 12> jacobian;  ///< By column.
        bool stuck;
        double friction_limit;
        dvec3 lacking;  ///< The error in relative velocity at the start of the round.
        dvec3 trial;    ///< The impulse before clamping.
        dvec3 slope;    ///< How the Newton step changes `trial`.

        dvec3 times(std::span<const double> velocities) const;
        dvec3 bounded(dvec3 impulse) const;
    };

    bool order_bodies(std::span<ContactRows* const> contacts);
    void make_dampers(std::span<ContactRows* const> contacts);
    void begin_round();
    /// Returns false if no step could be taken.
    bool newton_step(bool first);
    void add_to_hessian(const Damper& damper, const glm::dmat3& response);
    double line_search() const;
    double imbalance();
    /// Returns the largest remaining error, in m/s.
    double end_round();
    double mass_product(std::span<const double> left, std::span<const double> right) const;

    double stiffness_ = 0;  ///< Impulse per m/s.
    std::vector<RowBody*> bodies_;
    std::vector<std::pair<int, int>> edges_;
    std::vector<int> order_;
    std::vector<int> first_columns_;
    std::vector<glm::dmat3> masses_;  ///< Two for each body: the linear and the angular.
    std::vector<Damper> dampers_;
    SkylineMatrix hessian_;
    std::vector<double> change_;  ///< The change of the velocities in this round.
    std::vector<double> step_;
};

}  // namespace diorama
