#include "world/physics/clone_solver.h"

#include "world/bullet_math.h"
#include "world/physics/rigid_body.h"

namespace diorama {

btScalar CloneSolver::solveGroupCacheFriendlySetup(btCollisionObject** bodies, int body_count,
                                                   btPersistentManifold** manifolds, int manifold_count,
                                                   btTypedConstraint** constraints, int constraint_count,
                                                   const btContactSolverInfo& info, btIDebugDraw* debug) {
    const btScalar result = ConeSolver::solveGroupCacheFriendlySetup(
        bodies, body_count, manifolds, manifold_count, constraints, constraint_count, info, debug);
    for (int i = 0; i < body_count; ++i) {
        const Proxy* proxy = Proxy::of(bodies[i]);
        if (!proxy || !proxy->gate) continue;
        const int real = proxy->owner.bullet().getCompanionId();
        if (real >= 0)
            redirect(bodies[i]->getCompanionId(), real, to_bullet(proxy->gate->map).getBasis().transpose());
    }
    return result;
}

void CloneSolver::redirect(int clone, int real, const btMatrix3x3& back) {
    const auto redirect_side = [&](int& body, btVector3& linear, btVector3& angular, btVector3& response) {
        if (body != clone) return;
        body = real;
        linear = back * linear;
        angular = back * angular;
        response = back * response;
    };
    btConstraintArray& friction = m_tmpSolverContactFrictionConstraintPool;
    for (int i = 0; i < m_tmpSolverContactConstraintPool.size(); ++i) {
        btSolverConstraint& contact = m_tmpSolverContactConstraintPool[i];
        if (contact.m_solverBodyIdA != clone && contact.m_solverBodyIdB != clone) continue;
        for (btSolverConstraint* row : {&contact, &friction[2 * i], &friction[2 * i + 1]}) {
            redirect_side(row->m_solverBodyIdA, row->m_contactNormal1, row->m_relpos1CrossNormal,
                          row->m_angularComponentA);
            redirect_side(row->m_solverBodyIdB, row->m_contactNormal2, row->m_relpos2CrossNormal,
                          row->m_angularComponentB);
        }
    }
    // The warm start has been applied to the clone already.
    btSolverBody& from = m_tmpSolverBodyPool[clone];
    btSolverBody& to = m_tmpSolverBodyPool[real];
    to.m_deltaLinearVelocity += back * from.m_deltaLinearVelocity;
    to.m_deltaAngularVelocity += back * from.m_deltaAngularVelocity;
}

}  // namespace diorama
