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
    object.setInterpolationWorldTransform(transform);
    btRigidBody* body = btRigidBody::upcast(&object);
    if (!body) return;
    body->updateInertiaTensor();
    if (body->getMotionState()) body->getMotionState()->setWorldTransform(transform);
}

void set_velocity(btCollisionObject& object, vec3 velocity, vec3 spin) {
    btRigidBody* body = btRigidBody::upcast(&object);
    if (!body) return;
    body->setLinearVelocity(to_bullet(velocity));
    body->setAngularVelocity(to_bullet(spin));
}

/// Of a point a metre from its origin, at most.
float speed_of(const Mirrored& platform) {
    return glm::length(platform.velocity) + glm::length(platform.spin);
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
    if (const Mirrored& each = (*this)[id]; each.body.pass.scale != 1)
        scaled_away_[each.object] = {each.makeup, each.body.pass.scale};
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
    each.make_loose_body();
    each.body.collides = [this, id = each.id](ObjectId other) { return collide(id, other); };
    dynamics.add(each.id, each.body);
    each.velocity = each.spin = vec3(0);
}

std::shared_ptr<const ShapeParts> Mirror::parts_of(const Makeup& makeup) {
    if (makeup.kind != Makeup::Kind::loose) return std::make_shared<ShapeParts>(*makeup.shape.address, false);
    constexpr std::size_t most_spare = 256;
    if (loose_shapes_.size() > ids_.size() + most_spare)
        std::erase_if(loose_shapes_, [](const auto& entry) { return entry.second.second.use_count() == 1; });
    auto& [mark, parts] = loose_shapes_[makeup.shape.address];
    if (std::exchange(mark, makeup.shape) != makeup.shape)
        parts = std::make_shared<ShapeParts>(*mark.address, true);
    return parts;
}

Mirrored& Mirror::counterpart_of(btCollisionObject& object, const Makeup& makeup) {
    if (const Mirrored* old = find(object)) {
        if (old->makeup.proxy == makeup.proxy) return (*this)[old->id];
        note_edit(*old);
        remove(old->id);
    }
    Mirrored& each = (*this)[ids_[&object] = add()];
    each.object = &object;
    if (const auto away = scaled_away_.extract(&object)) {
        const auto& [then, scale] = away.mapped();
        if (then.shape == makeup.shape && then.inverse_mass == makeup.inverse_mass)
            each.body.pass.scale = scale;
    }
    return each;
}

void Mirror::remake(Mirrored& each, const Makeup& makeup) {
    note_edit(each);
    const Makeup old = std::exchange(each.makeup, makeup);
    dynamics.remove(each.id);
    if (old.shape != makeup.shape || old.kind != makeup.kind) each.parts = parts_of(makeup);
    each.known = transform_of(*each.object);
    each.object->setInterpolationWorldTransform(each.known);
    each.pose = each.start = from_bullet(each.known);
    each.velocity = each.spin = vec3(0);
    if (each.is_loose()) place_loose(each);
    note_placed(each);
}

void Mirror::read_fixed(Mirrored& each) {
    // Bullet takes a kinematic body's velocity from this one, so a game sets it too for a jump.
    const bool is_kinematic = each.makeup.kind == Makeup::Kind::kinematic;
    const btTransform put =
        is_kinematic ? each.object->getInterpolationWorldTransform() : each.object->getWorldTransform();
    if (!(std::exchange(each.known, put) == put)) {
        each.pose = each.start = from_bullet(put);
        each.catch_up_speed.reset();
        note_placed(each);
    }
    if (is_kinematic) read_kinematic(each);
}

void Mirror::read_kinematic(Mirrored& each) {
    const btTransform now = transform_of(*each.object);
    const Pose goal = now == each.known ? each.start : from_bullet(now);
    each.velocity = (goal.position - each.start.position) / seconds;
    each.spin = turn_between(each.start.rotation, goal.rotation) / seconds;
    each.falls_short = each.catch_up_speed && speed_of(each) > *each.catch_up_speed;
    if (each.falls_short) {
        const float fraction = *each.catch_up_speed / speed_of(each);
        each.velocity *= fraction;
        each.spin *= fraction;
    }
    set_velocity(*each.object, each.velocity, each.spin);
    if (!each.is_platform()) {
        each.catch_up_speed.reset();
        return;
    }
    platforms_.push_back(each.id);
    Aabb swept = each.bounds_at(each.start);
    swept.add(each.bounds_at(goal));
    set_bounds(each, swept);
}

void Mirror::read_loose(Mirrored& each) {
    const btRigidBody& rigid = each.rigid();
    if (!(std::exchange(each.known, rigid.getWorldTransform()) == rigid.getWorldTransform())) {
        dynamics.remove(each.id);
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

    for (int i = 0; i < world.getNumCollisionObjects(); ++i) {
        btCollisionObject* object = world.getCollisionObjectArray()[i];
        Makeup makeup = Makeup::of(*object);
        makeup.jointed = makeup.kind == Makeup::Kind::loose && std::ranges::binary_search(jointed_, object);
        Mirrored& each = counterpart_of(*object, makeup);
        each.seen = readings_;
        if (each.makeup != makeup) remake(each, makeup);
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
    set_velocity(rigid, each.velocity, each.spin);
    rigid.clearForces();
    rigid.setActivationState(dynamics.is_asleep(each.id) ? ISLAND_SLEEPING : ACTIVE_TAG);
    const btTransform now = to_bullet(each.body.frame * Pose{-each.center});
    if (std::exchange(each.known, now) == now && rigid.getWorldTransform() == now) return;
    set_transform(rigid, now);
    set_bounds(each, each.body.box().bounds());
}

void Mirror::write_platform(Mirrored& each) {
    each.was_held = each.pace < 1 || each.falls_short;
    if (!each.was_held) each.catch_up_speed.reset();
    // A game that moves it by its own clock would have it jump when it is let go, and fling its cargo.
    if (each.was_held && !each.catch_up_speed) each.catch_up_speed = 2 * speed_of(each);
    each.known = each.was_held ? to_bullet(each.pose) : transform_of(*each.object);
    if (!each.was_held) each.pose = from_bullet(each.known);
    set_velocity(*each.object, each.velocity * each.pace, each.spin * each.pace);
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
    joint_loads_.assign(joints_.size(), 0);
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
