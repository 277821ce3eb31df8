// A body's pieces as one of Bullet's shapes.
#pragma once

#include <memory>

#include <btBulletCollisionCommon.h>

#include "physics/body.h"

namespace diorama {

/// Bullet takes only bounds from it. Each of its convex shapes points to the piece that it stands for.
class CollisionShape {
public:
    CollisionShape(std::span<const Body::Piece> pieces, float scale);

    btCollisionShape* bullet() const { return shapes_.back().get(); }
    std::span<const Body::Piece> pieces() const { return pieces_; }
    /// Of a sphere about its centre that holds it.
    float outer_radius() const { return outer_radius_; }
    float swing_radius() const { return swing_radius_; }

private:
    std::vector<Body::Piece> pieces_;
    std::vector<std::unique_ptr<btCollisionShape>> shapes_;  ///< The last is the whole.
    float outer_radius_ = 0;
    float swing_radius_ = 0;
};

}  // namespace diorama
