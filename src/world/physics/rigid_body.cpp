#include "world/physics/rigid_body.h"

#include <algorithm>

#include "techniques/portal/cut.h"
#include "world/bullet_math.h"

namespace diorama {
namespace {

constexpr int loose_group = 1;
constexpr int character_group = 2;

/// A constraint with no rows. It keeps a clone in its body's island, so that they are solved, and sleep,
/// together.
class IslandTie : public btTypedConstraint {
public:
    IslandTie(btRigidBody& a, btRigidBody& b) : btTypedConstraint(CONTACT_CONSTRAINT_TYPE, a, b) {}
    void getInfo1(btConstraintInfo1* info) override { *info = {0, 0}; }
    void getInfo2(btConstraintInfo2* /*info*/) override {}
    void setParam(int /*num*/, btScalar /*value*/, int /*axis*/) override {}
    btScalar getParam(int /*num*/, int /*axis*/) const override { return 0; }
};

std::unique_ptr<btCollisionShape> shape_of(const Body::Piece& piece) {
    const vec3 half = piece.box.half_size;
    if (piece.round) return std::make_unique<btSphereShape>(half.x);
    auto box = std::make_unique<btBoxShape>(to_bullet(half));
    // The margin rounds its corners for spheres; the default would take 4 mm off them and more.
    box->setMargin(std::min({0.002F, half.x / 2, half.y / 2, half.z / 2}));
    return box;
}

}  // namespace

Proxy::Proxy(btDiscreteDynamicsWorld& world, RigidBody& owner_body,
             const btRigidBody::btRigidBodyConstructionInfo& info, std::optional<Gate> through)
    : owner(owner_body), gate(through), bullet(info), world_(world) {
    bullet.setUserPointer(this);
    bullet.setFlags(bullet.getFlags() | BT_DISABLE_WORLD_GRAVITY);
    if (info.m_mass == 0) {
        world.addRigidBody(&bullet, character_group, loose_group);
        return;
    }
    world.addRigidBody(
        &bullet, loose_group,
        gate ? owner.bullet().getBroadphaseHandle()->m_collisionFilterMask : loose_group | character_group);
    if (!gate) return;
    tie_ = std::make_unique<IslandTie>(owner.bullet(), bullet);
    world.addConstraint(tie_.get());
}

Proxy::~Proxy() {
    if (tie_) world_.removeConstraint(tie_.get());
    world_.removeRigidBody(&bullet);
}

bool Proxy::is_present_at(vec3 point) const {
    const vec3 on_real = gate ? gate->map.local_point(point) : point;
    return std::all_of(owner.entered().begin(), owner.entered().end(), [&](const Gate& entered) {
        const float height = entered.entry.plane().distance(on_real);
        return gate && *gate == entered ? height < opening_thickness : height > -opening_thickness;
    });
}

RigidBody::RigidBody(btDiscreteDynamicsWorld& world, const Body& body, const Object& root) : world_(world) {
    for (const Body::Piece& piece : body.pieces) shapes_.push_back(shape_of(piece));
    if (body.pieces.empty()) {
        shapes_.push_back(std::make_unique<btEmptyShape>());
    } else if (body.pieces.size() > 1 || body.pieces.front().box.pose != Pose{}) {
        auto whole = std::make_unique<btCompoundShape>();
        for (std::size_t i = 0; i < body.pieces.size(); ++i) {
            whole->addChildShape(to_bullet(body.pieces[i].box.pose), shapes_[i].get());
        }
        shapes_.push_back(std::move(whole));
    }
    btRigidBody::btRigidBodyConstructionInfo info(body.mass, nullptr, shapes_.back().get(),
                                                  to_bullet(body.inertia));
    info.m_startWorldTransform = to_bullet(body.frame);
    // Bullet multiplies the values of two bodies, so square roots give their geometric mean.
    info.m_friction = std::sqrt(root.friction);
    info.m_restitution = std::sqrt(root.bounce);
    real_ = std::make_unique<Proxy>(world, *this, info, std::nullopt);
    if (body.pieces.empty()) bullet().setCollisionFlags(btCollisionObject::CF_NO_CONTACT_RESPONSE);
    set_velocity(root.velocity, root.spin);
    set_carried(root.carried);
}

RigidBody::RigidBody(btDiscreteDynamicsWorld& world, const Object& character) : world_(world) {
    const float radius = character.size.x / 2;
    shapes_.push_back(
        std::make_unique<btCapsuleShape>(radius, std::max(0.0F, character.size.y - 2 * radius)));
    btRigidBody::btRigidBodyConstructionInfo info(0, nullptr, shapes_.back().get());
    info.m_startWorldTransform = to_bullet(character.box()->pose);
    real_ = std::make_unique<Proxy>(world, *this, info, std::nullopt);
}

Pose RigidBody::frame() const {
    return from_bullet(bullet().getWorldTransform());
}

vec3 RigidBody::velocity() const {
    return from_bullet(bullet().getLinearVelocity());
}

vec3 RigidBody::spin() const {
    return from_bullet(bullet().getAngularVelocity());
}

void RigidBody::set_frame(const Pose& frame) const {
    bullet().setCenterOfMassTransform(to_bullet(frame));
}

void RigidBody::set_velocity(vec3 velocity, vec3 spin) const {
    bullet().setLinearVelocity(to_bullet(velocity));
    bullet().setAngularVelocity(to_bullet(spin));
}

void RigidBody::forget_contacts() const {
    world_.getPairCache()->cleanProxyFromPairs(bullet().getBroadphaseHandle(), world_.getDispatcher());
}

void RigidBody::set_carried(bool carried) const {
    const int mask = carried ? loose_group : loose_group | character_group;
    if (std::exchange(bullet().getBroadphaseHandle()->m_collisionFilterMask, mask) != mask) {
        world_.refreshBroadphaseProxy(&bullet());
    }
}

void RigidBody::set_entered(std::span<const Gate* const> gates) {
    entered_.clear();
    for (const Gate* gate : gates) entered_.push_back(*gate);
}

void RigidBody::update_clones(bool wanted) {
    std::erase_if(clones_, [&](const auto& clone) {
        return !wanted || std::find(entered_.begin(), entered_.end(), *clone->gate) == entered_.end();
    });
    if (!wanted) return;
    btRigidBody& real = bullet();
    for (const Gate& gate : entered_) {
        const btTransform map = to_bullet(gate.map);
        auto found = std::find_if(clones_.begin(), clones_.end(),
                                  [&](const auto& clone) { return clone->gate == gate; });
        if (found == clones_.end()) {
            btRigidBody::btRigidBodyConstructionInfo info(real.getMass(), nullptr, real.getCollisionShape(),
                                                          real.getLocalInertia());
            info.m_startWorldTransform = map * real.getWorldTransform();
            info.m_friction = real.getFriction();
            info.m_restitution = real.getRestitution();
            found = clones_.insert(found, std::make_unique<Proxy>(world_, *this, info, gate));
        }
        btRigidBody& clone = (*found)->bullet;
        clone.setCenterOfMassTransform(map * real.getWorldTransform());
        clone.setLinearVelocity(map.getBasis() * real.getLinearVelocity());
        clone.setAngularVelocity(map.getBasis() * real.getAngularVelocity());
        clone.setGravity(map.getBasis() * real.getGravity());
        clone.setCollisionFlags(real.getCollisionFlags());
        clone.forceActivationState(real.getActivationState());
    }
}

}  // namespace diorama
