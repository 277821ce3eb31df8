// Replaces Bullet's narrow phase for two convex pieces.
//
// Bullet's gives only the points that overlap, and a resting box overlaps by microns, so the points come and
// go and a stack of four never stops shaking.
#pragma once

#include "physics/detail/contacts/manifolds.h"

namespace diorama {

/// It must outlive the dispatcher's pairs.
class ConvexPairs : public btCollisionAlgorithmCreateFunc {
public:
    /// For every pair of the shapes that pieces have.
    void register_with(btCollisionDispatcher& dispatcher);
    btCollisionAlgorithm* CreateCollisionAlgorithm(btCollisionAlgorithmConstructionInfo& info,
                                                   const btCollisionObjectWrapper* first,
                                                   const btCollisionObjectWrapper* second) override;

private:
    Manifolds::Scratch scratch_;
};

}  // namespace diorama
