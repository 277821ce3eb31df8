#include "physics/detail/bullet/mirror.h"

#include <algorithm>

#include "physics/bullet_math.h"

namespace diorama {
namespace {

/// Bullet takes a kinematic body's from its motion state.
btTransform transform_of(const btCollisionObject& object) {
    btTransform transform = object.getWorldTransform();
    const btRigidBody* body = btRigidBody::upcast(&object);
    if (body && body->isKinematicObject() && body->getMotionState())
        body->getMotionState()->getWorldTransform(transform);
    return transform;
}

void set_transform(btCollisionObject& object, const btTransform& transform) {
    object.setWorldTransform(transform);
    btRigidBody* body = btRigidBody::upcast(&object);
    if (!body) return;
    body->setInterpolationWorldTransform(transform);
    body->updateInertiaTensor();
    if (body->getMotionState()) body->getMotionState()->setWorldTransform(transform);
}

/// About the world's axes, by as many radians as it is long.
vec3 turn_between(quat from, quat to) {
    quat turn = to * glm::conjugate(from);
    if (turn.w < 0) turn = -turn;
    const vec3 axis(turn.x, turn.y, turn.z);
    const float sine = glm::length(axis);
    return sine > 1e-6F ? axis * (2 * std::atan2(sine, turn.w) / sine) : vec3(0);
}

}  // namespace

const Mirrored* Mirror::find(ObjectId id) const {
    return id && id.slot < objects_.size() && objects_[id.slot].id == id ? &objects_[id.slot] : nullptr;
}

const Mirrored* Mirror::find(const btCollisionObject& object) const {
    const auto found = ids_.find(&object);
    return found == ids_.end() ? nullptr : &(*this)[found->second];
}

ObjectId Mirror::add() {
    if (free_slots_.empty()) {
        free_slots_.push_back(static_cast<std::uint32_t>(objects_.size()));
        objects_.emplace_back();
    }
    const ObjectId id{free_slots_.back(), ++generation_};
    free_slots_.pop_back();
    return (*this)[id].id = id;
}

void Mirror::remove(ObjectId id) {
    dynamics.remove(id);
    ids_.erase((*this)[id].object);
    (*this)[id] = Mirrored();
    free_slots_.push_back(id.slot);
}

bool Mirror::collide(ObjectId id, ObjectId other) const {
    const btCollisionObject& own = *(*this)[id].object;
    const btCollisionObject* theirs = (*this)[other].object;
    if (!theirs) return std::ranges::count(mounts_, other, &Mount::rim) > 0 || stops_characters(own);
    return own.checkCollideWith(theirs) && theirs->checkCollideWith(&own) &&
           world.getPairCache()->needsBroadphaseCollision((*this)[id].object->getBroadphaseHandle(),
                                                          (*this)[other].object->getBroadphaseHandle());
}

void Mirror::note_edit(const Mirrored& each) {
    if (!each.bounds.empty()) edited_.push_back(each.bounds);
    ++edits;
}

void Mirror::note_placed(Mirrored& each) {
    note_edit(each);
    set_bounds(each, each.is_loose() ? each.body.box().bounds() : each.bounds_at(each.pose));
    note_edit(each);
}

void Mirror::set_bounds(Mirrored& each, const Aabb& bounds) {
    each.bounds = bounds;
    world.getBroadphase()->setAabb(each.object->getBroadphaseHandle(), to_bullet(bounds.min),
                                   to_bullet(bounds.max), world.getDispatcher());
}

void Mirror::place_loose(Mirrored& each) {
    dynamics.remove(each.id);
    each.make_loose_body();
    each.body.collides = [this, id = each.id](ObjectId other) { return collide(id, other); };
    dynamics.add(each.id, each.body);
    each.velocity = each.spin = vec3(0);
}

void Mirror::remake(Mirrored& each, const Makeup& makeup, PartsByShape& made) {
    const bool loose = makeup.kind == Makeup::Kind::loose;
    note_edit(each);
    const Makeup old = std::exchange(each.makeup, makeup);
    if (old.shape != makeup.shape || old.scaling != makeup.scaling || old.revision != makeup.revision ||
        old.proxy != makeup.proxy || old.kind != makeup.kind) {
        std::shared_ptr<const ShapeParts>& parts = made[{makeup.shape, loose}];
        if (!parts) parts = std::make_shared<ShapeParts>(*makeup.shape, loose);
        dynamics.remove(each.id);
        each.parts = parts;
    }
    each.known = transform_of(*each.object);
    each.pose = each.start = from_bullet(each.known);
    each.velocity = each.spin = vec3(0);
    if (loose) place_loose(each);
    note_placed(each);
}

void Mirror::read_fixed(Mirrored& each) {
    const btTransform now = transform_of(*each.object);
    if (each.makeup.kind == Makeup::Kind::fixed) {
        if (std::exchange(each.known, now) == now) return;
        each.pose = each.start = from_bullet(now);
        note_placed(each);
        return;
    }
    const Pose goal = now == each.known ? each.start : from_bullet(now);
    each.velocity = (goal.position - each.start.position) / seconds;
    each.spin = turn_between(each.start.rotation, goal.rotation) / seconds;
    if (btRigidBody* body = btRigidBody::upcast(each.object)) {
        body->setLinearVelocity(to_bullet(each.velocity));
        body->setAngularVelocity(to_bullet(each.spin));
    }
    if (!each.is_platform()) return;
    platforms_.push_back(each.id);
    Aabb swept = each.bounds_at(each.start);
    swept.add(each.bounds_at(goal));
    set_bounds(each, swept);
}

void Mirror::read_loose(Mirrored& each) {
    const btRigidBody& rigid = each.rigid();
    if (!(std::exchange(each.known, rigid.getWorldTransform()) == rigid.getWorldTransform())) {
        place_loose(each);
        note_placed(each);
    }
    const vec3 velocity = from_bullet(rigid.getLinearVelocity());
    const vec3 spin = from_bullet(rigid.getAngularVelocity());
    if (velocity != each.velocity || spin != each.spin) {
        // What the game has added comes on top of what a character has just given it.
        const auto [own, own_spin] = dynamics.velocity_and_spin(each.id);
        const vec3 more_spin = spin - std::exchange(each.spin, spin);
        const vec3 more = velocity - std::exchange(each.velocity, velocity);
        dynamics.set_velocity(each.id,
                              own + more + glm::cross(more_spin, each.body.frame.direction(each.center)),
                              own_spin + more_spin);
    }
    each.force = from_bullet(rigid.getTotalForce());
    each.torque = from_bullet(rigid.getTotalTorque());
    if (each.force != vec3(0) || each.torque != vec3(0) || (rigid.isActive() && dynamics.is_asleep(each.id)))
        dynamics.wake(each.id);
}

void Mirror::read() {
    ++readings_;
    settings.gravity = -world.getGravity().y();
    platforms_.clear();
    joints_.clear();
    jointed_.clear();
    for (int i = 0; i < world.getNumConstraints(); ++i) {
        btTypedConstraint* joint = world.getConstraint(i);
        if (!joint->isEnabled()) continue;
        joints_.push_back(joint);
        jointed_.insert(jointed_.end(), {&joint->getRigidBodyA(), &joint->getRigidBodyB()});
    }
    std::ranges::sort(jointed_);

    PartsByShape made;
    for (int i = 0; i < world.getNumCollisionObjects(); ++i) {
        btCollisionObject* object = world.getCollisionObjectArray()[i];
        Makeup makeup = Makeup::of(*object);
        makeup.jointed = makeup.kind == Makeup::Kind::loose && std::ranges::binary_search(jointed_, object);
        if (const Mirrored* old = find(*object);
            old && old->makeup.proxy != makeup.proxy && old->makeup.shape != makeup.shape) {
            note_edit(*old);
            remove(old->id);
        }
        if (!ids_.contains(object)) ids_[object] = add();
        Mirrored& each = (*this)[ids_[object]];
        each.object = object;
        each.seen = readings_;
        if (each.makeup != makeup) remake(each, makeup, made);
        each.is_loose() ? read_loose(each) : read_fixed(each);
    }
    for (const Mirrored& each : objects_) {
        if (!each.object || each.seen == readings_) continue;
        note_edit(each);
        remove(each.id);
    }
    for (const Aabb& place : edited_) wake_near(place);
    edited_.clear();
    carry_portals();
}

void Mirror::wake_near(const Aabb& box) {
    found_.clear();
    solids.find(box.grown(0.05F), false, found_);
    for (const Collider& collider : found_) {
        if (collider.loose) dynamics.wake(collider.id);
    }
}

void Mirror::write_loose(Mirrored& each) {
    btRigidBody& rigid = each.rigid();
    const auto [velocity, spin] = dynamics.velocity_and_spin(each.id);
    each.velocity = velocity - glm::cross(spin, each.body.frame.direction(each.center));
    each.spin = spin;
    rigid.setLinearVelocity(to_bullet(each.velocity));
    rigid.setAngularVelocity(to_bullet(each.spin));
    rigid.clearForces();
    rigid.setActivationState(dynamics.is_asleep(each.id) ? ISLAND_SLEEPING : ACTIVE_TAG);
    const btTransform now = to_bullet(each.body.frame * Pose{-each.center});
    if (std::exchange(each.known, now) == now && rigid.getWorldTransform() == now) return;
    set_transform(rigid, now);
    set_bounds(each, each.body.box().bounds());
}

void Mirror::write_platform(Mirrored& each) {
    each.was_held = each.pace < 1;
    each.known = each.was_held ? to_bullet(each.pose) : transform_of(*each.object);
    if (!each.was_held) each.pose = from_bullet(each.known);
    each.start = each.pose;
    each.pace = 1;
    set_transform(*each.object, each.known);
}

void Mirror::write_scale(Mirrored& each, float factor) {
    btRigidBody& rigid = each.rigid();
    const float cube = factor * factor * factor;
    each.center *= factor;
    rigid.setMassProps(rigid.getMass() * cube, rigid.getLocalInertia() * (cube * factor * factor));
    each.makeup.inverse_mass = rigid.getInvMass();
    each.makeup.inverse_inertia = from_bullet(rigid.getInvInertiaDiagLocal());
}

void Mirror::step(std::vector<BodyCrossing>& crossings) {
    const float dt = seconds / static_cast<float>(settings.substeps);
    const auto before_substep = [&](float fraction) {
        show_platforms_at(fraction);
        if (fraction == 1) return;
        apply_forces(dt);
        if (!joints_.empty()) solve_joints(dt);
    };
    for (const ObjectId id : platforms_) wake_near((*this)[id].bounds);
    before_substep(0);
    dynamics.step(seconds, crossings, std::cref(before_substep));
    show_platforms_at(1);
    for (const BodyCrossing& crossing : crossings) {
        if (crossing.map.scale != 1) write_scale((*this)[crossing.body], crossing.map.scale);
    }
    for (Mirrored& each : objects_) {
        each.was_held = false;
        if (each.is_loose()) write_loose(each);
    }
    for (const ObjectId id : platforms_) write_platform((*this)[id]);
    platforms_.clear();
}

}  // namespace diorama
