// Takes a body through the portals on its path. Its clones are in rigid_body.cpp.
#include "physics/detail/stepper.h"

namespace diorama {

void Stepper::cross(Mover& mover, const SpaceMap& map, std::vector<BodyCrossing>& crossings) const {
    RigidBody& rigid = mover.rigid;
    rigid.set_velocity(map.velocity(rigid.frame().position, rigid.velocity()),
                       settings_.remedies.map_spin ? map.angular_velocity(rigid.spin()) : rigid.spin());
    rigid.set_frame(map * rigid.frame());
    rigid.forget_contacts();
    if (map.scale != 1) {
        mover.body.scale_by(map.scale);
        mover.contacts.forget();
        rigid.reshape(mover.body);
    }
    mover.body.pass.behind = {};
    mover.came_from = rigid.frame().position;
    mover.capped = true;
    crossings.push_back({mover.id, map});
}

/// Whether a body has crossed a gate that moves depends on where both end the substep, so it is settled here,
/// in the frame of the opening, and not along the body's path.
void Stepper::cross_moved_gates(std::vector<BodyCrossing>& crossings) {
    const std::span<const Gate> gates = space_.gates();
    for (auto& [id, mover] : movers_) {
        if (!mover.body.passes_gates) continue;
        const auto met = first_crossing(gates, mover.came_from, mover.rigid.frame().position, mover.body.pass,
                                        gates_before_);
        if (!met || !gates_before_[met->gate].moves()) continue;
        cross(mover, gates[met->gate].map, crossings);
        mover.rigid.set_velocity(no_longer_than(mover.rigid.velocity(), settings_.max_gate_speed),
                                 mover.rigid.spin());
        mover.rigid.bullet().activate();
    }
}

/// Through the still gates on its path, up to where its motion stops.
void Stepper::follow_path(Mover& mover, std::vector<BodyCrossing>& crossings) const {
    RigidBody& rigid = mover.rigid;
    const Trace& path = *mover.path;
    const auto go_to = [&](vec3 point) { rigid.set_frame({point, rigid.frame().rotation}); };
    float left = glm::length(mover.motion.displacement) * mover.motion.stop;
    const bool to_its_end = left >= path.distance - 1e-6F;
    for (std::size_t i = 0; i < path.segments.size(); ++i) {
        const Segment& segment = path.segments[i];
        if (const Gate* gate = i > 0 ? space_.gate(segment.through) : nullptr) {
            if (gate->moves()) {
                const vec3 rest = glm::normalize(mover.motion.displacement) * left;
                go_to(rigid.frame().position + path.segments[i - 1].map.vector(rest));
                mover.blocked = false;
                return;
            }
            cross(mover, gate->map, crossings);
        }
        const float length = glm::distance(segment.from, segment.to) / segment.map.scale;
        const bool ends_here = !to_its_end && left < length;
        go_to(ends_here ? glm::mix(segment.from, segment.to, left / length) : segment.to);
        if (ends_here) break;
        left -= length;
    }
    // Blocked twice running, so the contacts did not stop the body. Without this it would hang in place.
    if (path.hit && to_its_end && mover.blocked) {
        const vec3 normal = path.hit->normal;
        rigid.set_velocity(rigid.velocity() - normal * std::min(0.0F, glm::dot(rigid.velocity(), normal)),
                           rigid.spin());
    }
    mover.blocked = path.hit && to_its_end;
}

}  // namespace diorama
