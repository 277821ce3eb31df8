#include "physics/detail/contacts/convex_pairs.h"

#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>
#include <BulletCollision/CollisionDispatch/btConvexConvexAlgorithm.h>

#include "physics/bullet_math.h"
#include "physics/detail/contacts/convex_geometry.h"
#include "physics/detail/rigid_body.h"

namespace diorama {
namespace {

const Body::Piece& piece_of(const btCollisionObjectWrapper& wrapper) {
    return *static_cast<const Body::Piece*>(wrapper.getCollisionShape()->getUserPointer());
}

/// Most pairs whose bounds overlap are well apart along a face's axis, which Bullet's matrices show at once.
bool clearly_apart(const btCollisionObjectWrapper& first, const btCollisionObjectWrapper& second) {
    const btTransform between = first.getWorldTransform().inverseTimes(second.getWorldTransform());
    const btMatrix3x3 reach = between.getBasis().absolute();
    const btVector3 own = to_bullet(piece_of(first).box.half_size);
    const btVector3 other = to_bullet(piece_of(second).box.half_size);
    btVector3 gaps = between.getOrigin().absolute() - own - reach * other;
    gaps.setMax((between.getOrigin() * between.getBasis()).absolute() - other - own * reach);
    const float rounding = 1e-4F * (own + other).length();
    return gaps[gaps.maxAxis()] > touching_gap + rounding;
}

class ConvexPair : public btCollisionAlgorithm {
public:
    ConvexPair(const btCollisionAlgorithmConstructionInfo& info, Manifolds::Scratch& scratch)
        : btCollisionAlgorithm(info), manifolds_(*info.m_dispatcher1), scratch_(scratch) {}

    void processCollision(const btCollisionObjectWrapper* first, const btCollisionObjectWrapper* second,
                          const btDispatcherInfo& /*info*/, btManifoldResult* /*result*/) override {
        const Proxy& body = *Proxy::of(first->getCollisionObject());
        const Proxy& other = *Proxy::of(second->getCollisionObject());
        const Body::Piece& piece = piece_of(*first);
        const Body::Piece& other_piece = piece_of(*second);
        scratch_.contacts.clear();
        if (!clearly_apart(*first, *second)) {
            add_contacts(body.frame() * piece, other.frame() * other_piece, scratch_.contacts);
            std::erase_if(scratch_.contacts, [&](const Contact& contact) {
                const vec3 middle = contact.point + contact.normal * (contact.gap / 2);
                return !body.is_present_at(middle) || !other.is_present_at(middle);
            });
        }
        if (scratch_.contacts.empty() && manifolds_.all().empty()) return;
        const Manifolds::Surface surface{std::sqrt(piece.friction * other_piece.friction),
                                         std::sqrt(piece.bounce * other_piece.bounce)};
        manifolds_.replace(body.bullet, other.bullet, scratch_, [&](const Contact&) { return surface; });
    }

    btScalar calculateTimeOfImpact(btCollisionObject* /*first*/, btCollisionObject* /*second*/,
                                   const btDispatcherInfo& /*info*/, btManifoldResult* /*result*/) override {
        return 1;
    }

    /// Bullet asks only to refresh their points, and these are found afresh.
    void getAllContactManifolds(btManifoldArray& /*out*/) override {}

private:
    Manifolds manifolds_;
    Manifolds::Scratch& scratch_;
};

// The dispatcher's pool has slots of one size, which holds each of Bullet's own algorithms.
static_assert(sizeof(ConvexPair) <= sizeof(btConvexConvexAlgorithm));

}  // namespace

void ConvexPairs::register_with(btCollisionDispatcher& dispatcher) {
    constexpr std::array types{BOX_SHAPE_PROXYTYPE, SPHERE_SHAPE_PROXYTYPE, CAPSULE_SHAPE_PROXYTYPE};
    for (const int first : types) {
        for (const int second : types) dispatcher.registerCollisionCreateFunc(first, second, this);
    }
}

btCollisionAlgorithm* ConvexPairs::CreateCollisionAlgorithm(btCollisionAlgorithmConstructionInfo& info,
                                                            const btCollisionObjectWrapper* /*first*/,
                                                            const btCollisionObjectWrapper* /*second*/) {
    return new (info.m_dispatcher1->allocateCollisionAlgorithm(sizeof(ConvexPair)))
        ConvexPair(info, scratch_);
}

}  // namespace diorama
