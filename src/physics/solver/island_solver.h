// Stands in for Bullet's solver: it takes the manifolds of the islands that are awake to our own.
#pragma once

#include <btBulletDynamicsCommon.h>

#include "physics/solver/contact_solver.h"

namespace diorama {

class Proxy;

/// Solves contacts only. It sets each body's velocity and `depenetration`, and moves nothing.
class IslandSolver : public btConstraintSolver {
public:
    btScalar solveGroup(btCollisionObject** bodies, int body_count, btPersistentManifold** manifolds,
                        int manifold_count, btTypedConstraint** constraints, int constraint_count,
                        const btContactSolverInfo& info, btIDebugDraw* debug,
                        btDispatcher* dispatcher) override;
    void reset() override {}
    btConstraintSolverType getSolverType() const override { return BT_NNCG_SOLVER; }

private:
    void add_contacts(btPersistentManifold& manifold);

    ContactSolver solver_;
    std::vector<Proxy*> proxies_;
    std::vector<SolverBody> bodies_;
    std::vector<SolverContact> contacts_;
    std::vector<std::pair<btManifoldPoint*, float>>
        points_;  ///< Each contact's, and -1 if its sides are swapped.
};

}  // namespace diorama
