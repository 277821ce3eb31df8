#include "physics/detail/rigid_body.h"

#include <algorithm>

#include "physics/bullet_math.h"
#include "techniques/portal/cut.h"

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

}  // namespace

Proxy::Proxy(btDiscreteDynamicsWorld& world, RigidBody& owner_body,
             std::shared_ptr<const CollisionShape> its_shape, float mass, vec3 inertia,
             const std::optional<Gate>& through)
    : owner(owner_body),
      gate(through),
      shape(std::move(its_shape)),
      bullet(mass, nullptr, shape->bullet(), to_bullet(inertia)),
      world_(world) {
    bullet.setCenterOfMassTransform(to_bullet(frame()));
    bullet.setUserPointer(this);
    bullet.setFlags(bullet.getFlags() | BT_DISABLE_WORLD_GRAVITY);
    if (mass == 0) {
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

Pose Proxy::frame() const {
    return gate ? gate->map * owner.frame() : owner.frame();
}

bool Proxy::is_present_at(vec3 point) const {
    const vec3 on_real = gate ? gate->map.local_point(point) : point;
    return std::ranges::all_of(owner.entered(), [&](const Gate& entered) {
        const float height = entered.entry.plane().distance(on_real);
        return gate && gate->entry_id == entered.entry_id ? height < opening_thickness
                                                          : height > -opening_thickness;
    });
}

RigidBody::RigidBody(btDiscreteDynamicsWorld& world, const Body& body)
    : world_(world), frame_(body.frame), box_(body.box_about_center()) {
    real_ = std::make_unique<Proxy>(world, *this, std::make_shared<CollisionShape>(body.pieces, 1), body.mass,
                                    body.inertia, std::nullopt);
    if (body.pieces.empty()) bullet().setCollisionFlags(btCollisionObject::CF_NO_CONTACT_RESPONSE);
}

void RigidBody::reshape(const Body& body) {
    clones_.clear();
    forget_contacts();
    box_ = body.box_about_center();
    real_->shape = std::make_shared<CollisionShape>(body.pieces, 1);
    bullet().setCollisionShape(shape().bullet());
    bullet().setMassProps(body.mass, to_bullet(body.inertia));
    bullet().updateInertiaTensor();
}

bool RigidBody::collides_with(const RigidBody& other) const {
    const btBroadphaseProxy& own = *bullet().getBroadphaseHandle();
    const btBroadphaseProxy& theirs = *other.bullet().getBroadphaseHandle();
    return this != &other && (own.m_collisionFilterGroup & theirs.m_collisionFilterMask) != 0 &&
           (theirs.m_collisionFilterGroup & own.m_collisionFilterMask) != 0;
}

bool RigidBody::reaches(const Opening& opening, const SpaceMap& from, vec3 step, float margin) const {
    const float height =
        opening.plane().distance(from.position) + std::min(glm::dot(step, opening.normal()), 0.0F);
    const float reach = glm::length(box_.half_size) * from.scale + margin;
    return height < reach &&
           glm::distance(from.position, opening.pose.position) <
               2 * reach + 2 * glm::length(step) + glm::length(opening.half_size) &&
           diorama::reaches(opening, from * box_, glm::length(step) + margin);
}

vec3 RigidBody::velocity() const {
    return from_bullet(bullet().getLinearVelocity());
}

vec3 RigidBody::spin() const {
    return from_bullet(bullet().getAngularVelocity());
}

void RigidBody::set_frame(const Pose& frame) {
    frame_ = frame;
    bullet().setCenterOfMassTransform(to_bullet(frame));
}

void RigidBody::set_velocity(vec3 velocity, vec3 spin) const {
    bullet().setLinearVelocity(to_bullet(velocity));
    bullet().setAngularVelocity(to_bullet(spin));
}

void RigidBody::forget_contacts() const {
    world_.getPairCache()->cleanProxyFromPairs(bullet().getBroadphaseHandle(), world_.getDispatcher());
}

void RigidBody::set_carried(bool carried) {
    carried_ = carried;
    const int mask = carried ? loose_group : loose_group | character_group;
    if (std::exchange(bullet().getBroadphaseHandle()->m_collisionFilterMask, mask) != mask) {
        world_.refreshBroadphaseProxy(&bullet());
    }
}

void RigidBody::find_entered(std::span<const Gate> gates, const GatePass& pass, float seconds, float margin) {
    entered_.clear();
    const SpaceMap from(frame_);
    const vec3 own = velocity();
    for (const Gate& gate : gates) {
        const vec3 step = (own - gate.entry.velocity_at(frame_.position)) * seconds;
        if (reaches(gate.entry, from, step, margin) && pass.opens(gate))
            entered_.emplace_back(gate).map = advanced(gate.map, -lag);
    }
}

bool RigidBody::has_piece_in_opening() const {
    return std::ranges::any_of(entered_, [&](const Gate& gate) {
        return std::ranges::any_of(
            shape().pieces(), [&](const Convex& piece) { return straddles(gate.entry, frame_ * piece.box); });
    });
}

void RigidBody::update_clones(bool wanted) {
    std::erase_if(clones_, [&](const auto& clone) {
        const auto is_its = [&](const Gate& gate) { return is_same_gate(gate, *clone->gate); };
        return !wanted || std::ranges::none_of(entered_, is_its);
    });
    if (!wanted) return;
    btRigidBody& real = bullet();
    for (const Gate& gate : entered_) {
        auto found = std::ranges::find_if(
            clones_, [&](const auto& clone) { return clone->gate->entry_id == gate.entry_id; });
        if (found == clones_.end()) {
            const float scale = gate.map.scale;
            auto far_shape =
                scale == 1 ? real_->shape : std::make_shared<CollisionShape>(shape().pieces(), scale);
            // A clone's mass only tells Bullet that it moves. The solver uses the body's.
            found = clones_.insert(
                found, std::make_unique<Proxy>(world_, *this, std::move(far_shape), real.getMass(),
                                               from_bullet(real.getLocalInertia()), gate));
        }
        (*found)->gate = gate;
        btRigidBody& clone = (*found)->bullet;
        clone.setCenterOfMassTransform(to_bullet((*found)->frame()));
        clone.setCollisionFlags(real.getCollisionFlags());
        clone.forceActivationState(real.getActivationState());
    }
}

}  // namespace diorama
