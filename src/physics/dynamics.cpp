#include "physics/dynamics.h"

#include "physics/detail/snapshot.h"
#include "physics/detail/stepper.h"

namespace diorama {

Dynamics::Dynamics(const Space& space, const FixedWorld& fixed, const PhysicsSettings& settings)
    : stepper_(std::make_unique<BodyStepper>(space, fixed, settings)) {}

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
    return stepper_->rigid(id).frame;
}

std::pair<vec3, vec3> Dynamics::velocity_and_spin(ObjectId id) const {
    const RigidBody& rigid = stepper_->rigid(id);
    return {rigid.velocity, rigid.spin};
}

void Dynamics::set_velocity(ObjectId id, vec3 velocity, vec3 spin) {
    RigidBody& rigid = stepper_->rigid(id);
    rigid.velocity = velocity;
    rigid.spin = spin;
    rigid.capped = false;
    rigid.wake();
}

void Dynamics::add_velocity(ObjectId id, vec3 velocity, vec3 spin) {
    RigidBody& rigid = stepper_->rigid(id);
    rigid.velocity += velocity;
    rigid.spin += spin;
}

void Dynamics::push(ObjectId id, vec3 impulse, vec3 arm) {
    const RigidBody& rigid = stepper_->rigid(id);
    add_velocity(id, impulse / rigid.mass, rigid.inverse_inertia() * glm::cross(arm, impulse));
}

void Dynamics::set_carried(ObjectId id, bool carried) {
    stepper_->rigid(id).carried = carried;
}

bool Dynamics::is_asleep(ObjectId id) const {
    return stepper_->rigid(id).asleep;
}

void Dynamics::wake(ObjectId id) {
    stepper_->rigid(id).wake();
}

void Dynamics::wake_all() {
    stepper_->wake_all();
}

void Dynamics::step(float seconds, std::vector<BodyCrossing>& crossings,
                    const std::function<void(float)>& after_substep) {
    stepper_->step(seconds, crossings, after_substep);
}

std::shared_ptr<const DynamicsSnapshot> Dynamics::save() const {
    return std::make_shared<DynamicsSnapshot>(stepper_->save());
}

void Dynamics::restore(const DynamicsSnapshot& snapshot) {
    stepper_->restore(snapshot);
}

}  // namespace diorama
