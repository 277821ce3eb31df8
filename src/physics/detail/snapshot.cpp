#include "physics/detail/snapshot.h"

#include <cassert>

#include "physics/detail/stepper.h"

namespace diorama {

std::size_t bytes_of(const DynamicsSnapshot& snapshot) {
    const auto held = [](const auto& list) { return list.capacity() * sizeof(list[0]); };
    return sizeof(snapshot) + held(snapshot.bodies) + held(snapshot.character_passes) +
           held(snapshot.contacts);
}

DynamicsSnapshot BodyStepper::save() const {
    DynamicsSnapshot snapshot{
        .contacts = contacts_.cache(), .gravity = gravity_, .last_serial = last_serial_};
    snapshot.bodies.reserve(all_.size());
    for (const RigidBody& rigid : all_) snapshot.bodies.emplace_back(rigid.id, rigid);
    for (const auto& [id, body] : characters_)
        snapshot.character_passes.emplace_back(id,
                                               body.passes_gates ? std::optional(body.pass) : std::nullopt);
    return snapshot;
}

void BodyStepper::restore(const DynamicsSnapshot& snapshot) {
    assert(snapshot.bodies.size() == all_.size());
    for (const auto& [id, pass] : snapshot.character_passes) set_gate_pass(id, pass);
    for (const auto& [id, state] : snapshot.bodies) {
        static_cast<BodyState&>(rigid(id)) = state;
        rigid(id).reshape();
    }
    contacts_.set_cache(snapshot.contacts);
    gravity_ = snapshot.gravity;
    last_serial_ = snapshot.last_serial;
}

}  // namespace diorama
