// What is seen of the world through its portals: views, clones, and poses between two ticks.
#include "world/world_state.h"

namespace diorama {

const GateRemedies& World::remedies() const {
    return state_->settings.remedies;
}

SmallVector<SpaceMap, 2> World::clones(ObjectId id) const {
    const Object& object = (*this)[id];
    EnteredGates entered{};
    if (object.body) {
        entered = entered_gates(gates(),
                                [&](const Gate& gate) { return state_->bodies.at(object.body).is_in(gate); });
    } else if (object.kind == Kind::character && object.flags.passes_portals) {
        entered = gates_around(gates(), Obb::of(object.own_bounds()), {object.scale, object.behind});
    }
    SmallVector<SpaceMap, 2> maps;
    for (const Gate* gate : entered) {
        if (gate && state_->settings.remedies.clones) maps.push_back(gate->map);
    }
    return maps;
}

void World::views(const Camera& camera, std::vector<View>& out, vec2 min_size, float blend) const {
    find_views(camera, gates_at(blend), state_->settings.view_depth, min_size, out);
    if (state_->settings.remedies.exit_clip) return;
    for (View& view : out) view.clip.reset();
}

std::vector<View> World::views(const Camera& camera, vec2 min_size, float blend) const {
    std::vector<View> views;
    this->views(camera, views, min_size, blend);
    return views;
}

void World::visit_poses(float blend, const PoseVisitor& visit) const {
    for (const Object* object : objects()) {
        if (!object->body) visit(*object, object->pose_at(blend), {});
    }
    const std::span<const Gate> drawn_gates = gates_at(blend);
    for (const auto& entry : state_->bodies) {
        const WeldedBody& body = entry.second;
        SpaceMap between(body.frame);
        if (blend < 1) {
            between = interpolate((*this)[entry.first].previous_pose * inverse(body.members.front().local),
                                  body.frame, blend);
            // A moment ago it may have been on the other side of a gate.
            if (body.passes_gates) {
                between =
                    pass_through(drawn_gates, body.frame.position, between.position, body.pass, gates()).map *
                    between;
            }
        }
        const auto entered =
            entered_gates(drawn_gates, [&](const Gate& gate) { return body.is_in(gate, between); });
        for (const WeldedBody::Member& member : body.members)
            visit((*this)[member.id], {between * member.local, between.scale}, entered);
    }
}

}  // namespace diorama
