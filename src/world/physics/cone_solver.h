// Bullet's solver, with friction that is the same in every direction.
//
// Bullet limits friction along each of two axes of the world, which makes it up to 41% stronger between
// them. A gate turns a body against those axes, so it would slide differently on the far side.
#pragma once

#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>

namespace diorama {

/// Solves contacts only.
class ConeSolver : public btSequentialImpulseConstraintSolver {
public:
    /// It needs two friction rows to a contact, along axes that last from step to step.
    static constexpr int mode = SOLVER_USE_WARMSTARTING | SOLVER_USE_2_FRICTION_DIRECTIONS |
                                SOLVER_DISABLE_VELOCITY_DEPENDENT_FRICTION_DIRECTION;

protected:
    /// Starts friction from the last step's too, which Bullet does not. Without that a tall stack sways.
    btScalar solveGroupCacheFriendlySetup(btCollisionObject** bodies, int body_count,
                                          btPersistentManifold** manifolds, int manifold_count,
                                          btTypedConstraint** constraints, int constraint_count,
                                          const btContactSolverInfo& info, btIDebugDraw* debug) override;
    btScalar solveSingleIteration(int iteration, btCollisionObject** bodies, int body_count,
                                  btPersistentManifold** manifolds, int manifold_count,
                                  btTypedConstraint** constraints, int constraint_count,
                                  const btContactSolverInfo& info, btIDebugDraw* debug) override;

private:
    /// Gives the change of speed.
    btScalar solve_contact(btSolverConstraint& row);
    /// Gives the square of the change of speed.
    btScalar solve_friction(btSolverConstraint& first, btSolverConstraint& second);
    void set_impulse(btSolverConstraint& row, btScalar impulse);
};

}  // namespace diorama
