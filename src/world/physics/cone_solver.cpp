#include "world/physics/cone_solver.h"

#include <algorithm>

#include "techniques/geometry/pose.h"

namespace diorama {

btScalar ConeSolver::solveSingleIteration(int /*iteration*/, btCollisionObject** /*bodies*/, int /*body_count*/,
                                          btPersistentManifold** /*manifolds*/, int /*manifold_count*/,
                                          btTypedConstraint** /*constraints*/, int /*constraint_count*/,
                                          const btContactSolverInfo& /*info*/, btIDebugDraw* /*debug*/) {
    btScalar residual = 0;
    for (int i = 0; i < m_tmpSolverContactConstraintPool.size(); ++i) {
        const btSolverConstraint& row = m_tmpSolverContactConstraintPool[i];
        const btScalar change = resolveSingleConstraintRowLowerLimit(m_tmpSolverBodyPool[row.m_solverBodyIdA],
                                                                     m_tmpSolverBodyPool[row.m_solverBodyIdB], row);
        residual = std::max(residual, change * change);
    }
    btConstraintArray& rows = m_tmpSolverContactFrictionConstraintPool;
    for (int i = 0; i + 1 < rows.size(); i += 2) residual = std::max(residual, solve_friction(rows[i], rows[i + 1]));
    return residual;
}

btScalar ConeSolver::solve_friction(btSolverConstraint& first, btSolverConstraint& second) {
    const float limit = first.m_friction * m_tmpSolverContactConstraintPool[first.m_frictionIndex].m_appliedImpulse;
    const vec2 before(first.m_appliedImpulse, second.m_appliedImpulse);
    const vec2 masses(first.m_jacDiagABInv, second.m_jacDiagABInv);
    if ((limit <= 0 && before == vec2(0)) || masses.x <= 0 || masses.y <= 0) return 0;

    btSolverBody& a = m_tmpSolverBodyPool[first.m_solverBodyIdA];
    btSolverBody& b = m_tmpSolverBodyPool[first.m_solverBodyIdB];
    const auto stopping_impulse = [&](const btSolverConstraint& row) {
        const btScalar speed =
            row.m_contactNormal1.dot(a.m_deltaLinearVelocity) + row.m_relpos1CrossNormal.dot(a.m_deltaAngularVelocity) +
            row.m_contactNormal2.dot(b.m_deltaLinearVelocity) + row.m_relpos2CrossNormal.dot(b.m_deltaAngularVelocity);
        return row.m_rhs - speed * row.m_jacDiagABInv;
    };
    const vec2 step(stopping_impulse(first), stopping_impulse(second));
    vec2 after = before + step;
    if (glm::dot(after, after) > limit * limit) {
        // Only with one mass for both axes does sliding friction end up straight against the slide.
        after = before + step / masses * std::min(masses.x, masses.y);
        if (const float length = glm::length(after); length > limit) after *= limit / length;
    }

    const auto apply = [&](btSolverConstraint& row, float impulse) {
        const float change = impulse - row.m_appliedImpulse;
        row.m_appliedImpulse = impulse;
        a.internalApplyImpulse(row.m_contactNormal1 * a.internalGetInvMass(), row.m_angularComponentA, change);
        b.internalApplyImpulse(row.m_contactNormal2 * b.internalGetInvMass(), row.m_angularComponentB, change);
    };
    apply(first, after.x);
    apply(second, after.y);
    const vec2 speed_change = (after - before) / masses;
    return glm::dot(speed_change, speed_change);
}

}  // namespace diorama
