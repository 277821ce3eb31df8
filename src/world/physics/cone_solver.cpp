#include "world/physics/cone_solver.h"

#include <algorithm>

#include "techniques/geometry/lanes.h"

namespace diorama {
namespace {

// Bullet's rows are solved here in its own order of operations, but inline and with whole vectors at once:
// outside Windows and macOS it is built without vector instructions.

Lanes lanes_of(const btVector3& vector) {
    return Lanes::load(vector.m_floats);
}

/// What has been gained along a row in this step: by `a` in moving and in turning, then by `b`.
inline std::array<float, 4> gained_speeds(const btSolverConstraint& row, const btSolverBody& a,
                                          const btSolverBody& b) {
    return sums_of_three(lanes_of(row.m_contactNormal1) * lanes_of(a.m_deltaLinearVelocity),
                         lanes_of(row.m_relpos1CrossNormal) * lanes_of(a.m_deltaAngularVelocity),
                         lanes_of(row.m_contactNormal2) * lanes_of(b.m_deltaLinearVelocity),
                         lanes_of(row.m_relpos2CrossNormal) * lanes_of(b.m_deltaAngularVelocity))
        .values();
}

inline void apply_impulse(btSolverBody& body, const btVector3& direction, const btVector3& turn,
                          float impulse) {
    if (!body.m_originalBody) return;
    const Lanes linear = lanes_of(direction) * lanes_of(body.m_invMass) * impulse;
    (lanes_of(body.m_deltaLinearVelocity) + linear).store(body.m_deltaLinearVelocity.m_floats);
    (lanes_of(body.m_deltaAngularVelocity) + lanes_of(turn) * impulse)
        .store(body.m_deltaAngularVelocity.m_floats);
}

}  // namespace

btScalar ConeSolver::solveGroupCacheFriendlySetup(btCollisionObject** bodies, int body_count,
                                                  btPersistentManifold** manifolds, int manifold_count,
                                                  btTypedConstraint** constraints, int constraint_count,
                                                  const btContactSolverInfo& info, btIDebugDraw* debug) {
    const btScalar result = btSequentialImpulseConstraintSolver::solveGroupCacheFriendlySetup(
        bodies, body_count, manifolds, manifold_count, constraints, constraint_count, info, debug);
    btConstraintArray& rows = m_tmpSolverContactFrictionConstraintPool;
    for (int i = 0; i + 1 < rows.size(); i += 2) {
        const auto& point = *static_cast<const btManifoldPoint*>(
            m_tmpSolverContactConstraintPool[rows[i].m_frictionIndex].m_originalContactPoint);
        set_impulse(rows[i], point.m_appliedImpulseLateral1 * info.m_warmstartingFactor);
        set_impulse(rows[i + 1], point.m_appliedImpulseLateral2 * info.m_warmstartingFactor);
    }
    return result;
}

inline void ConeSolver::set_impulse(btSolverConstraint& row, btScalar impulse) {
    btSolverBody& a = m_tmpSolverBodyPool[row.m_solverBodyIdA];
    btSolverBody& b = m_tmpSolverBodyPool[row.m_solverBodyIdB];
    const btScalar change = impulse - row.m_appliedImpulse;
    row.m_appliedImpulse = impulse;
    apply_impulse(a, row.m_contactNormal1, row.m_angularComponentA, change);
    apply_impulse(b, row.m_contactNormal2, row.m_angularComponentB, change);
}

inline btScalar ConeSolver::solve_contact(btSolverConstraint& row) {
    btSolverBody& a = m_tmpSolverBodyPool[row.m_solverBodyIdA];
    btSolverBody& b = m_tmpSolverBodyPool[row.m_solverBodyIdB];
    const auto gained = gained_speeds(row, a, b);
    const float before = row.m_appliedImpulse;
    float change = row.m_rhs - before * row.m_cfm - (gained[0] + gained[1]) * row.m_jacDiagABInv -
                   (gained[2] + gained[3]) * row.m_jacDiagABInv;
    const bool pulls = before + change < 0;
    if (pulls && before == 0) return 0;
    if (pulls) change = -before;
    row.m_appliedImpulse = before + change;
    apply_impulse(a, row.m_contactNormal1, row.m_angularComponentA, change);
    apply_impulse(b, row.m_contactNormal2, row.m_angularComponentB, change);
    return change / row.m_jacDiagABInv;
}

btScalar ConeSolver::solveSingleIteration(int iteration, btCollisionObject** /*bodies*/, int /*body_count*/,
                                          btPersistentManifold** /*manifolds*/, int /*manifold_count*/,
                                          btTypedConstraint** /*constraints*/, int /*constraint_count*/,
                                          const btContactSolverInfo& /*info*/, btIDebugDraw* /*debug*/) {
    // Passes go to and fro. Always one way round a ring of contacts, they would set a stack whirling.
    const int count = m_tmpSolverContactConstraintPool.size();
    const auto in_turn = [&](int i) { return iteration % 2 == 0 ? i : count - 1 - i; };
    btScalar residual = 0;
    for (int i = 0; i < count; ++i) {
        const btScalar change = solve_contact(m_tmpSolverContactConstraintPool[in_turn(i)]);
        residual = std::max(residual, change * change);
    }
    btConstraintArray& rows = m_tmpSolverContactFrictionConstraintPool;
    for (int i = 0; i < count; ++i)
        residual = std::max(residual, solve_friction(rows[2 * in_turn(i)], rows[2 * in_turn(i) + 1]));
    return residual;
}

inline btScalar ConeSolver::solve_friction(btSolverConstraint& first, btSolverConstraint& second) {
    const float limit =
        first.m_friction * m_tmpSolverContactConstraintPool[first.m_frictionIndex].m_appliedImpulse;
    const vec2 before(first.m_appliedImpulse, second.m_appliedImpulse);
    const vec2 masses(first.m_jacDiagABInv, second.m_jacDiagABInv);
    if ((limit <= 0 && before == vec2(0)) || masses.x <= 0 || masses.y <= 0) return 0;

    const btSolverBody& a = m_tmpSolverBodyPool[first.m_solverBodyIdA];
    const btSolverBody& b = m_tmpSolverBodyPool[first.m_solverBodyIdB];
    const auto stopping_impulse = [&](const btSolverConstraint& row) {
        const auto gained = gained_speeds(row, a, b);
        return row.m_rhs - (gained[0] + gained[1] + gained[2] + gained[3]) * row.m_jacDiagABInv;
    };
    const vec2 step(stopping_impulse(first), stopping_impulse(second));
    vec2 after = before + step;
    if (glm::dot(after, after) > limit * limit) {
        // Only with one mass for both axes does sliding friction end up straight against the slide.
        after = before + step / masses * std::min(masses.x, masses.y);
        if (const float length = glm::length(after); length > limit) after *= limit / length;
    }

    set_impulse(first, after.x);
    set_impulse(second, after.y);
    const vec2 speed_change = (after - before) / masses;
    return glm::dot(speed_change, speed_change);
}

}  // namespace diorama
