#include "world/physics/box_pairs.h"

#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>
#include <BulletCollision/CollisionDispatch/btConvexConvexAlgorithm.h>

#include "techniques/contacts/box_contacts.h"
#include "world/bullet_math.h"

namespace diorama {
namespace {

btVector3 half_size_of(const btCollisionObjectWrapper& wrapper) {
    return static_cast<const btBoxShape&>(*wrapper.getCollisionShape()).getHalfExtentsWithMargin();
}

Obb box_of(const btCollisionObjectWrapper& wrapper) {
    return {from_bullet(wrapper.getWorldTransform()), from_bullet(half_size_of(wrapper))};
}

/// Most pairs whose bounds overlap are well apart along a face's axis, which Bullet's matrices show at once.
bool clearly_apart(const btCollisionObjectWrapper& first, const btCollisionObjectWrapper& second) {
    const btTransform between = first.getWorldTransform().inverseTimes(second.getWorldTransform());
    const btMatrix3x3 reach = between.getBasis().absolute();
    const btVector3 own = half_size_of(first);
    const btVector3 other = half_size_of(second);
    btVector3 gaps = between.getOrigin().absolute() - own - reach * other;
    gaps.setMax((between.getOrigin() * between.getBasis()).absolute() - other - own * reach);
    const float rounding = 1e-4F * (own + other).length();
    return gaps[gaps.maxAxis()] > touching_gap + rounding;
}

class BoxPair : public btCollisionAlgorithm {
public:
    BoxPair(const btCollisionAlgorithmConstructionInfo& info, Manifolds::Scratch& scratch)
        : btCollisionAlgorithm(info), manifolds_(*info.m_dispatcher1), scratch_(scratch) {}

    void processCollision(const btCollisionObjectWrapper* first, const btCollisionObjectWrapper* second,
                          const btDispatcherInfo& /*info*/, btManifoldResult* /*result*/) override {
        const btRigidBody& body = *btRigidBody::upcast(first->getCollisionObject());
        const btRigidBody& other = *btRigidBody::upcast(second->getCollisionObject());
        scratch_.contacts.clear();
        if (!clearly_apart(*first, *second)) add_contacts(box_of(*first), box_of(*second), scratch_.contacts);
        if (scratch_.contacts.empty() && manifolds_.all().empty()) return;
        manifolds_.replace(body, scratch_, [&](const Contact&) {
            return Manifolds::Other{other, body.getFriction() * other.getFriction(),
                                    body.getRestitution() * other.getRestitution()};
        });
    }

    btScalar calculateTimeOfImpact(btCollisionObject* /*first*/, btCollisionObject* /*second*/,
                                   const btDispatcherInfo& /*info*/, btManifoldResult* /*result*/) override {
        return 1;
    }

    void getAllContactManifolds(btManifoldArray& out) override {
        for (btPersistentManifold* manifold : manifolds_.all()) out.push_back(manifold);
    }

private:
    Manifolds manifolds_;
    Manifolds::Scratch& scratch_;
};

// The dispatcher's pool has slots of one size, which holds each of Bullet's own algorithms.
static_assert(sizeof(BoxPair) <= sizeof(btConvexConvexAlgorithm));

}  // namespace

btCollisionAlgorithm* BoxPairs::CreateCollisionAlgorithm(btCollisionAlgorithmConstructionInfo& info,
                                                         const btCollisionObjectWrapper* /*first*/,
                                                         const btCollisionObjectWrapper* /*second*/) {
    return new (info.m_dispatcher1->allocateCollisionAlgorithm(sizeof(BoxPair))) BoxPair(info, scratch_);
}

}  // namespace diorama
