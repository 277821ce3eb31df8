#include "physics/detail/collision_shape.h"

#include "physics/bullet_math.h"
#include "physics/detail/contacts/contact.h"

namespace diorama {
namespace {

/// It is a little large, since Bullet drops the contacts of a compound's piece once the bounds part, and
/// resting pieces are microns apart.
std::unique_ptr<btCollisionShape> shape_of(const Convex& piece) {
    const vec3 half = piece.box.half_size + touching_gap;
    if (!piece.round) return std::make_unique<btBoxShape>(to_bullet(half));
    if (half.y == half.x) return std::make_unique<btSphereShape>(half.x);
    return std::make_unique<btCapsuleShape>(half.x, 2 * (half.y - half.x));
}

}  // namespace

CollisionShape::CollisionShape(std::span<const Body::Piece> pieces, float scale)
    : pieces_(pieces.begin(), pieces.end()) {
    for (Body::Piece& piece : pieces_) {
        piece.box = scaled(piece.box, scale);
        shapes_.push_back(shape_of(piece));
        shapes_.back()->setUserPointer(&piece);
        swing_radius_ = std::max(swing_radius_, piece.swing_radius());
        outer_radius_ = std::max(outer_radius_, glm::length(piece.box.pose.position) + piece.outer_radius());
    }
    if (pieces_.empty()) {
        shapes_.push_back(std::make_unique<btEmptyShape>());
    } else if (pieces_.size() > 1 || pieces_.front().box.pose != Pose{}) {
        auto whole = std::make_unique<btCompoundShape>();
        for (std::size_t i = 0; i < pieces_.size(); ++i)
            whole->addChildShape(to_bullet(pieces_[i].box.pose), shapes_[i].get());
        shapes_.push_back(std::move(whole));
    }
}

}  // namespace diorama
