#include "physics/detail/snapshot.h"

#include <cassert>

#include "physics/detail/stepper.h"

namespace diorama {

std::size_t bytes_of(const DynamicsSnapshot& snapshot) {
    const auto held = [](const auto& list) { return list.capacity() * sizeof(list[0]); };
    return sizeof(snapshot) + held(snapshot.bodies) + held(snapshot.characters) + held(snapshot.contacts);
}

DynamicsSnapshot Stepper::save() const {
    DynamicsSnapshot snapshot{
        .contacts = contacts_.cache(), .gravity = gravity_, .last_serial = last_serial_};
    snapshot.bodies.reserve(bodies_.size());
    for (const auto& [id, rigid] : bodies_) snapshot.bodies.push_back({id, rigid});
    for (const auto& [id, character] : characters_) {
        const Body& body = character.body;
        snapshot.characters.push_back(
            {{id, character.rigid}, body.passes_gates ? std::optional(body.pass) : std::nullopt});
    }
    return snapshot;
}

void Stepper::restore(const DynamicsSnapshot& snapshot) {
    assert(snapshot.bodies.size() == bodies_.size() && snapshot.characters.size() == characters_.size());
    const auto put_back = [](RigidBody& rigid, const BodyState& state) {
        static_cast<BodyState&>(rigid) = state;
        rigid.reshape();
    };
    for (const auto& body : snapshot.bodies) put_back(bodies_.at(body.id), body.state);
    for (const auto& character : snapshot.characters) {
        put_back(characters_.at(character.id).rigid, character.state);
        set_gate_pass(character.id, character.pass);
    }
    contacts_.set_cache(snapshot.contacts);
    gravity_ = snapshot.gravity;
    last_serial_ = snapshot.last_serial;
}

}  // namespace diorama
