#pragma once

#include "world/physics/cone_solver.h"

namespace diorama {

/// Solves a clone's contacts on the body that it is a clone of.
///
/// A kinematic clone could push but not be pushed, and a twin on a joint shakes under load. Here the
/// clone only finds the contacts: once Bullet has set up their rows, each is turned back through the gate
/// and pointed at the real body, so both halves are solved as the one body that they are.
class CloneSolver : public ConeSolver {
protected:
    btScalar solveGroupCacheFriendlySetup(btCollisionObject** bodies, int body_count,
                                          btPersistentManifold** manifolds, int manifold_count,
                                          btTypedConstraint** constraints, int constraint_count,
                                          const btContactSolverInfo& info, btIDebugDraw* debug) override;

private:
    void redirect(int clone, int real, const btMatrix3x3& back);
};

}  // namespace diorama
