#include "physics/rigid_body.h"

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

/// Bullet takes only bounds from it. It is a little large, since Bullet drops the contacts of a compound's
/// piece once the bounds part, and resting pieces are microns apart.
std::unique_ptr<btCollisionShape> shape_of(const Convex& piece) {
    const vec3 half = piece.box.half_size + touching_gap;
    if (!piece.round) return std::make_unique<btBoxShape>(to_bullet(half));
    if (half.y == half.x) return std::make_unique<btSphereShape>(half.x);
    return std::make_unique<btCapsuleShape>(half.x, 2 * (half.y - half.x));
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
    : world_(world), frame_(body.frame), box_(body.box_about_center()), pieces_(body.pieces) {
    for (Body::Piece& piece : pieces_) {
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
    btRigidBody::btRigidBodyConstructionInfo info(body.mass, nullptr, shapes_.back().get(),
                                                  to_bullet(body.inertia));
    info.m_startWorldTransform = to_bullet(body.frame);
    real_ = std::make_unique<Proxy>(world, *this, info, std::nullopt);
    if (pieces_.empty()) bullet().setCollisionFlags(btCollisionObject::CF_NO_CONTACT_RESPONSE);
}

bool RigidBody::collides_with(const RigidBody& other) const {
    const btBroadphaseProxy& own = *bullet().getBroadphaseHandle();
    const btBroadphaseProxy& theirs = *other.bullet().getBroadphaseHandle();
    return this != &other && (own.m_collisionFilterGroup & theirs.m_collisionFilterMask) != 0 &&
           (theirs.m_collisionFilterGroup & own.m_collisionFilterMask) != 0;
}

bool RigidBody::reaches(const Opening& opening, const Pose& from, vec3 step, float margin) const {
    const float height =
        opening.plane().distance(from.position) + std::min(glm::dot(step, opening.normal()), 0.0F);
    return height < glm::length(box_.half_size) + margin &&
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

void RigidBody::find_entered(std::span<const Gate> gates, vec3 step, float margin) {
    entered_.clear();
    for (const Gate& gate : gates) {
        if (reaches(gate.entry, frame_, step, margin)) entered_.push_back(gate);
    }
}

bool RigidBody::has_piece_in_opening() const {
    return std::ranges::any_of(entered_, [&](const Gate& gate) {
        return std::ranges::any_of(
            pieces_, [&](const Convex& piece) { return straddles(gate.entry, frame_ * piece.box); });
    });
}

void RigidBody::update_clones(bool wanted) {
    std::erase_if(clones_, [&](const auto& clone) {
        return !wanted ||
               std::ranges::find(entered_, clone->gate->entry_id, &Gate::entry_id) == entered_.end();
    });
    if (!wanted) return;
    btRigidBody& real = bullet();
    for (const Gate& gate : entered_) {
        const btTransform map = to_bullet(gate.map);
        auto found = std::ranges::find_if(
            clones_, [&](const auto& clone) { return clone->gate->entry_id == gate.entry_id; });
        if (found == clones_.end()) {
            btRigidBody::btRigidBodyConstructionInfo info(real.getMass(), nullptr, real.getCollisionShape(),
                                                          real.getLocalInertia());
            info.m_startWorldTransform = map * real.getWorldTransform();
            found = clones_.insert(found, std::make_unique<Proxy>(world_, *this, info, gate));
        }
        btRigidBody& clone = (*found)->bullet;
        clone.setCenterOfMassTransform(map * real.getWorldTransform());
        clone.setCollisionFlags(real.getCollisionFlags());
        clone.forceActivationState(real.getActivationState());
    }
}

}  // namespace diorama
