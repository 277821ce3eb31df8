// Takes a body through the portals on its path. Its clones are in proxies.cpp.
#include "physics/detail/stepper.h"

namespace diorama {

void BodyStepper::cross(RigidBody& rigid, const SpaceMap& map, std::vector<BodyCrossing>& crossings) {
    rigid.velocity = map.velocity(rigid.frame.position, rigid.velocity);
    if (settings_.remedies.map_spin) rigid.spin = map.angular_velocity(rigid.spin);
    rigid.frame = map * rigid.frame;
    rigid.serial = ++last_serial_;
    if (map.scale != 1) {
        rigid.body->pass = rigid.pass;
        rigid.body->scale_by(map.scale);
        rigid.cached_count = 0;
        rigid.reshape();
    }
    rigid.pass.behind = {};
    rigid.came_from = rigid.frame.position;
    rigid.capped = true;
    crossings.push_back({rigid.id, map});
}

/// Whether a body has crossed a gate that moves depends on where both end the substep, so it is settled here,
/// in the frame of the opening, and not along the body's path.
void BodyStepper::cross_moved_gates(std::vector<BodyCrossing>& crossings) {
    const std::span<const Gate> gates = space_.gates();
    for (RigidBody& rigid : movers()) {
        if (!rigid.passes_gates) continue;
        const auto met =
            first_crossing(gates, rigid.came_from, rigid.frame.position, rigid.pass, gates_before_);
        if (!met || !gates_before_[met->gate].moves()) continue;
        cross(rigid, gates[met->gate].map, crossings);
        rigid.velocity = no_longer_than(rigid.velocity, settings_.max_gate_speed);
        rigid.wake();
    }
}

/// Through the still gates on its path, up to where its motion stops.
void BodyStepper::follow_path(RigidBody& rigid, const Trace& path, std::vector<BodyCrossing>& crossings) {
    const auto go_to = [&](vec3 point) { rigid.frame.position = point; };
    float left = glm::length(rigid.motion.displacement) * rigid.motion.stop;
    const bool to_its_end = left >= path.distance - 1e-6F;
    for (std::size_t i = 0; i < path.segments.size(); ++i) {
        const Segment& segment = path.segments[i];
        if (const Gate* gate = i > 0 ? space_.gate(segment.through) : nullptr) {
            if (gate->moves()) {
                const vec3 rest = glm::normalize(rigid.motion.displacement) * left;
                go_to(rigid.frame.position + path.segments[i - 1].map.vector(rest));
                rigid.blocked = false;
                return;
            }
            cross(rigid, gate->map, crossings);
        }
        const float length = glm::distance(segment.from, segment.to) / segment.map.scale;
        const bool ends_here = !to_its_end && left < length;
        go_to(ends_here ? glm::mix(segment.from, segment.to, left / length) : segment.to);
        if (ends_here) break;
        left -= length;
    }
    // Blocked twice running, so the contacts did not stop the body. Without this it would hang in place.
    if (path.hit && to_its_end && rigid.blocked) {
        const vec3 normal = path.hit->normal;
        rigid.velocity -= normal * std::min(0.0F, glm::dot(rigid.velocity, normal));
    }
    rigid.blocked = path.hit && to_its_end;
}

}  // namespace diorama
