// The contact solver: sequential impulses with warm starting and a circular friction cone.
//
// Plain iterations cannot support a heavy body on a light one, or a tall tower, because each iteration passes
// on only about as much load as a body's own inertia. If a body is squeezed or high in a stack, the contacts
// around it are therefore solved directly (direct_solver.h). A pile too large for that gets extra iterations
// with momentum (nonsmooth nonlinear conjugate gradients: Silcowitz-Hansen, Niebe and Erleben, 2010).
//
// Units are SI, and spin is in radians a second. Signs are those of contacts/contact.h.
//
//     solver.solve(bodies, contacts, seconds, passes);
//     for (const SolverBody& body : bodies) move(body.velocity * (seconds + body.lag) + body.shift);
#pragma once

#include <span>
#include <vector>

#include "physics/detail/solver/direct_solver.h"
#include "techniques/geometry/detail/disjoint_sets.h"
#include "techniques/geometry/space_map.h"

namespace diorama {

/// The restitution threshold, in m/s. Slower impacts do not bounce, so that bodies come to rest.
inline constexpr float least_bounce_speed = 0.5F;

struct SolverBody {
    vec3 velocity{0};  ///< Input: before the step. Output: after the step.
    vec3 spin{0};
    vec3 fall{0};  ///< The velocity that gravity has yet to add in this step.
    float inverse_mass = 1;
    mat3 inverse_inertia{1};  ///< In world space.
    /// Seconds of the last step that were lost to an impact. The body is about to move for that time as well.
    float lag = 0;

    // Overlap is removed by this position correction, not by velocity, so that hard landings do not pop.
    vec3 shift{0};
    vec3 turn{0};
};

struct SolverContact {
    static constexpr int immovable = -1;

    struct Side {
        int body = immovable;
        vec3 arm{0};  ///< From the centre of mass to the point.
        /// For a clone's contact, the gate's map. The contact acts on the real body through its inverse, so
        /// both halves are solved as one body. (A twin body on a joint would shake under load.)
        const SpaceMap* map = nullptr;
    };

    Side first;  ///< Always a body. The normal points toward it.
    Side second;
    vec3 normal = world_up;
    float gap = 0;
    float friction = 0;
    float bounce = 0;          ///< Restitution. 0 unless the shapes touch.
    vec3 surface_velocity{0};  ///< The velocity of an immovable second side.

    // The normal (`load`) and friction (`drag`) impulses on the first side. Input: the last step's, for warm
    // starting. Output: this step's.
    float load = 0;
    vec3 drag{0};

    /// The immovable side gives way to a platform that drives a body into it, as a character does.
    bool yields = false;
};

/// Keeps no state between calls except scratch buffers.
class ContactSolver {
public:
    /// Each island gets up to `passes` iterations, and more if a body is squeezed.
    void solve(std::span<SolverBody> bodies, std::span<SolverContact> contacts, float seconds, int passes);

private:
    enum class Stiffness { none, stacked, outweighed };
    struct Burden {
        float stress = 0;
        bool outweighed = false;
    };

    void sort_into_islands(std::size_t body_count, std::span<SolverContact> contacts);
    void solve_island(std::span<SolverBody> bodies, std::span<SolverContact* const> contacts, int passes);
    void undo_overlap(std::span<SolverBody> bodies, std::span<SolverContact* const> contacts, int passes);
    void converge(std::span<const SolverBody> bodies, int passes, float precision);
    void count_rings(int limit);
    Stiffness mark_stiff(float demand, std::span<const SolverBody> bodies);
    std::size_t put_stiff_first();
    void accelerate(std::span<ContactRows* const> contacts, float tolerance, int passes);

    float seconds_ = 0;
    DisjointSets islands_;
    std::vector<std::size_t> island_ends_;
    std::vector<SolverContact*> sorted_;
    std::vector<RowBody> bodies_;
    std::vector<Burden> burdens_;
    std::vector<bool> seen_;

    // For the current island.
    std::vector<std::size_t> members_;
    std::vector<ContactRows> rows_;  ///< At least one for each of the island's contacts.
    std::vector<ContactRows*> in_order_;
    std::vector<ContactRows*> stiff_first_;
    std::vector<std::pair<RowBody*, RowBody*>> touching_;  ///< From `mark_stiff`.
    std::vector<std::pair<vec3, vec3>> history_;  ///< Each impulse one pass ago, and its search direction.
    DirectSolver direct_;
};

}  // namespace diorama
