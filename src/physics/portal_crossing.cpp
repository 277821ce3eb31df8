// Takes a body through the portals on its path. Its clones are in rigid_body.cpp.
#include "physics/dynamics.h"

namespace diorama {

void Dynamics::cross(Mover& mover, const Pose& map, std::vector<Crossing>& crossings) const {
    RigidBody& rigid = mover.rigid;
    rigid.set_frame(map * rigid.frame());
    rigid.set_velocity(map.direction(rigid.velocity()),
                       settings_.remedies.map_spin ? map.direction(rigid.spin()) : rigid.spin());
    rigid.forget_contacts();
    mover.capped = true;
    crossings.push_back({mover.id, map});
}

/// Through the gates on its path, up to where its motion stops.
void Dynamics::follow_path(Mover& mover, std::vector<Crossing>& crossings) const {
    RigidBody& rigid = mover.rigid;
    const Trace& path = *mover.path;
    float left = glm::length(mover.motion.displacement) * mover.motion.stop;
    const bool to_its_end = left >= path.distance - 1e-6F;
    for (std::size_t i = 0; i < path.segments.size(); ++i) {
        const Segment& segment = path.segments[i];
        if (i > 0) cross(mover, segment.map * inverse(path.segments[i - 1].map), crossings);
        const float length = glm::distance(segment.from, segment.to);
        const bool ends_here = !to_its_end && left < length;
        rigid.set_frame({ends_here ? glm::mix(segment.from, segment.to, left / length) : segment.to,
                         rigid.frame().rotation});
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
