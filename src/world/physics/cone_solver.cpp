#include "world/physics/cone_solver.h"

#include <algorithm>

#include "techniques/geometry/pose.h"

namespace diorama {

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

void ConeSolver::set_impulse(btSolverConstraint& row, btScalar impulse) {
    btSolverBody& a = m_tmpSolverBodyPool[row.m_solverBodyIdA];
    btSolverBody& b = m_tmpSolverBodyPool[row.m_solverBodyIdB];
    const btScalar change = impulse - row.m_appliedImpulse;
    row.m_appliedImpulse = impulse;
    a.internalApplyImpulse(row.m_contactNormal1 * a.internalGetInvMass(), row.m_angularComponentA, change);
    b.internalApplyImpulse(row.m_contactNormal2 * b.internalGetInvMass(), row.m_angularComponentB, change);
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
        const btSolverConstraint& row = m_tmpSolverContactConstraintPool[in_turn(i)];
        const btScalar change = resolveSingleConstraintRowLowerLimit(
            m_tmpSolverBodyPool[row.m_solverBodyIdA], m_tmpSolverBodyPool[row.m_solverBodyIdB], row);
        residual = std::max(residual, change * change);
    }
    btConstraintArray& rows = m_tmpSolverContactFrictionConstraintPool;
    for (int i = 0; i < count; ++i)
        residual = std::max(residual, solve_friction(rows[2 * in_turn(i)], rows[2 * in_turn(i) + 1]));
    return residual;
}

btScalar ConeSolver::solve_friction(btSolverConstraint& first, btSolverConstraint& second) {
    const float limit =
        first.m_friction * m_tmpSolverContactConstraintPool[first.m_frictionIndex].m_appliedImpulse;
    const vec2 before(first.m_appliedImpulse, second.m_appliedImpulse);
    const vec2 masses(first.m_jacDiagABInv, second.m_jacDiagABInv);
    if ((limit <= 0 && before == vec2(0)) || masses.x <= 0 || masses.y <= 0) return 0;

    const btSolverBody& a = m_tmpSolverBodyPool[first.m_solverBodyIdA];
    const btSolverBody& b = m_tmpSolverBodyPool[first.m_solverBodyIdB];
    const auto stopping_impulse = [&](const btSolverConstraint& row) {
        const btScalar speed = row.m_contactNormal1.dot(a.m_deltaLinearVelocity) +
                               row.m_relpos1CrossNormal.dot(a.m_deltaAngularVelocity) +
                               row.m_contactNormal2.dot(b.m_deltaLinearVelocity) +
                               row.m_relpos2CrossNormal.dot(b.m_deltaAngularVelocity);
        return row.m_rhs - speed * row.m_jacDiagABInv;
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
