// Solves the contacts of a stack all at once, so that neither the ratio of their masses nor the height
// of their stack matters.
//
// It is the method of multipliers (an augmented Lagrangian). Each round treats the contacts as very stiff
// dampers, finds the bodies' velocities by Newton's method with a line search, and takes the dampers'
// impulses for the contacts'. The limits of friction come from the loads of the round before, which keeps
// each round convex.
//
//     if (!direct.solve(squeezed_contacts, tolerance, most_steps)) iterate(squeezed_contacts);
#pragma once

#include "physics/detail/solver/contact_rows.h"
#include "physics/detail/solver/skyline_matrix.h"

namespace diorama {

/// Keeps no state between calls but its scratch buffers.
class DirectSolver {
public:
    /// Improves the impulses until no contact is off by `tolerance` m/s, or for so many Newton steps. False
    /// where that was too short, or where the bodies are so closely knit that it would cost too much.
    bool solve(std::span<ContactRows* const> contacts, float tolerance, int most_steps);

private:
    struct Damper {
        ContactRows* contact;
        int width;                       ///< 6 for each side that moves.
        std::array<int, 12> columns;     ///< Of the unknowns.
        std::array<dvec3, 12> jacobian;  ///< By column.
        bool stuck;
        double friction_limit;
        dvec3 lacking;  ///< Of the relative velocity, when the round began.
        dvec3 trial;    ///< The impulse before its bounds,
        dvec3 slope;    ///< and how the Newton step changes that.

        dvec3 times(std::span<const double> velocities) const;
        dvec3 bounded(dvec3 impulse) const;
    };

    bool order_bodies(std::span<ContactRows* const> contacts);
    void make_dampers(std::span<ContactRows* const> contacts);
    void begin_round();
    /// False if it could not be taken.
    bool newton_step(bool first);
    void add_to_hessian(const Damper& damper, const glm::dmat3& response);
    double line_search() const;
    double imbalance();
    /// Gives the greatest error that is left, in m/s.
    double end_round();
    double mass_product(std::span<const double> left, std::span<const double> right) const;

    double stiffness_ = 0;  ///< Impulse for each m/s.
    std::vector<RowBody*> bodies_;
    std::vector<std::pair<int, int>> edges_;
    std::vector<int> order_;
    std::vector<int> first_columns_;
    std::vector<glm::dmat3> masses_;  ///< Two for each body: the linear and the angular.
    std::vector<Damper> dampers_;
    SkylineMatrix hessian_;
    std::vector<double> change_;  ///< Of the velocities, in this round.
    std::vector<double> step_;
};

}  // namespace diorama
