// Stands in for Bullet's solver: it takes the manifolds of the islands that are awake to our own.
#pragma once

#include <btBulletDynamicsCommon.h>

#include "physics/detail/solver/common_scale.h"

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
    struct Source {
        btManifoldPoint* point;
        float sign;  ///< -1 if the contact's sides are swapped.
        /// How many times as large as its body each side is, where the contact lies.
        float first_scale;
        float second_scale;
    };

    void add_contacts(btPersistentManifold& manifold);
    void solve_at_common_scale(float seconds, int passes);

    ContactSolver solver_;
    CommonScale scales_;
    std::vector<Proxy*> proxies_;
    std::vector<SolverBody> bodies_;
    std::vector<SolverContact> contacts_;
    std::vector<Source> sources_;  ///< One for each contact.
};

}  // namespace diorama
