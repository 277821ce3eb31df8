#include "physics/dynamics.h"

#include "physics/detail/stepper.h"

namespace diorama {

Dynamics::Dynamics(const Space& space, const FixedWorld& fixed, const PhysicsSettings& settings)
    : stepper_(std::make_unique<Stepper>(space, fixed, settings)) {}

Dynamics::~Dynamics() = default;

void Dynamics::add(ObjectId id, Body& body) {
    stepper_->add(id, body);
}

void Dynamics::set_character(ObjectId id, const Obb& box) {
    stepper_->set_character(id, box);
}

void Dynamics::set_gate_pass(ObjectId character, const std::optional<GatePass>& pass) {
    stepper_->set_gate_pass(character, pass);
}

void Dynamics::remove(ObjectId id) {
    stepper_->remove(id);
}

Pose Dynamics::frame(ObjectId id) const {
    return stepper_->rigid(id).frame();
}

std::pair<vec3, vec3> Dynamics::velocity_and_spin(ObjectId id) const {
    const RigidBody& rigid = stepper_->rigid(id);
    return {rigid.velocity(), rigid.spin()};
}

void Dynamics::set_velocity(ObjectId id, vec3 velocity, vec3 spin) {
    stepper_->set_velocity(id, velocity, spin);
}

void Dynamics::add_velocity(ObjectId id, vec3 velocity, vec3 spin) {
    RigidBody& rigid = stepper_->rigid(id);
    rigid.set_velocity(rigid.velocity() + velocity, rigid.spin() + spin);
}

void Dynamics::push(ObjectId id, vec3 impulse, vec3 arm) {
    stepper_->rigid(id).bullet().applyImpulse(to_bullet(impulse), to_bullet(arm));
}

void Dynamics::set_carried(ObjectId id, bool carried) {
    stepper_->rigid(id).set_carried(carried);
}

bool Dynamics::is_asleep(ObjectId id) const {
    return !stepper_->rigid(id).bullet().isActive();
}

void Dynamics::wake(ObjectId id) {
    stepper_->rigid(id).bullet().activate();
}

void Dynamics::wake_all() {
    stepper_->wake_all();
}

void Dynamics::step(float seconds, std::vector<BodyCrossing>& crossings,
                    const std::function<void(float)>& after_substep) {
    stepper_->step(seconds, crossings, after_substep);
}

}  // namespace diorama
