// Bullet's collision of two boxes, replaced.
//
// Its own gives only the points that overlap, and a resting box overlaps by microns, so the points come and
// go and a stack of four never stops shaking.
#pragma once

#include "world/physics/manifolds.h"

namespace diorama {

/// Register it with a dispatcher for two boxes. It must outlive the pairs.
class BoxPairs : public btCollisionAlgorithmCreateFunc {
public:
    btCollisionAlgorithm* CreateCollisionAlgorithm(btCollisionAlgorithmConstructionInfo& info,
                                                   const btCollisionObjectWrapper* first,
                                                   const btCollisionObjectWrapper* second) override;

private:
    Manifolds::Scratch scratch_;
};

}  // namespace diorama
