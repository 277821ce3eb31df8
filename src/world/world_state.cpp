#include "world/world_state.h"

#include "core/platform_path.h"
#include "techniques/portal/cut.h"

namespace diorama {

void World::State::dissolve_bodies(ObjectId top) {
    graph.visit_family(top, [&](Object& object) {
        if (object.body == object.id) {
            dynamics.remove(object.id);
            bodies.erase(object.id);
        }
        object.body = {};
        fixed_portals_changed = fixed_portals_changed || object.kind == Kind::portal;
    });
    wake_all = true;
    lowest_fixed.reset();
}

void World::State::form_bodies(ObjectId top) {
    // A loose object above it takes it in.
    for (ObjectId above = graph[top].parent; above; above = graph[above].parent) {
        if (graph[above].flags.loose) top = above;
    }
    dissolve_bodies(top);
    graph.visit_family(top, [&](const Object& object) {
        if (!object.flags.loose || object.body) return;
        graph.visit_family(object.id, [&](Object& member) { member.body = object.id; });
        Body& body = bodies[object.id] = weld(graph, object.id);
        dynamics.add(object.id, body);
        dynamics.set_velocity(object.id, object.velocity, object.spin);
        dynamics.set_carried(object.id, object.carried);
        homes.try_emplace(object.id, object.pose);
        spread_velocity(object.id, body.frame.position);
    });
    graph.visit_family(top, [&](Object& object) {
        object.on_path = !object.body && (object.path || (object.parent && graph[object.parent].on_path));
        index.update(object);
        note_change(object);
    });
}

auto World::State::members_in_gates(ObjectId root) const -> std::vector<MemberInGate> {
    std::vector<MemberInGate> members;
    const auto body = bodies.find(root);
    if (body == bodies.end() || body->second.members.size() < 2) return members;
    for (const Gate& gate : space.gates()) {
        if (!body->second.is_in(gate)) continue;
        for (const WeldedBody::Member& member : body->second.members)
            members.push_back({member.id, graph[member.id].pose, &gate});
    }
    return members;
}

void World::State::bring_through(const MemberInGate& member) {
    Object* object = graph.find(member.id) ? &graph[member.id] : nullptr;
    if (!object || object->body != member.id || object->pose != member.pose) return;
    const SpaceMap& map = member.gate->map;
    if (member.gate->entry.plane().distance(bodies.at(member.id).frame.position) > -opening_thickness) return;
    object->velocity = map.velocity(bodies.at(member.id).frame.position, object->velocity);
    object->spin = map.angular_velocity(object->spin);
    dissolve_bodies(member.id);
    map_family(member.id, map);
    note_teleport(member.id, map);
    form_bodies(member.id);
}

void World::State::note_change(const Object& object) {
    const bool enclosed = graph.lists().is_listed(object.id, Trait::enclosing);
    const bool moved = graph.lists().is_listed(object.id, Trait::platform);
    graph.note_change(object);
    if (!enclosed && !graph.lists().is_listed(object.id, Trait::enclosing)) return;
    // A platform is no wall, so its motion does not turn the room frame.
    if (!moved || !graph.lists().is_listed(object.id, Trait::platform)) box_wall_yaw.reset();
    survey.note_change();
}

void World::State::track(const Object& object) {
    note_change(object);
    index.update(object);
    if (object.kind == Kind::character) {
        dynamics.set_character(object.id, *object.box());
    } else if (!object.body) {
        lowest_fixed.reset();
    }
}

void World::State::wake_near(const Aabb& box) {
    for (const Object* object : index.find(box.grown(0.05F), false)) {
        if (object->body) dynamics.wake(object->body);
    }
}

void World::State::move_family(ObjectId id, const Pose& pose, std::span<const PlatformPart> seated) {
    notify(id, Change::placing);
    const Pose move = pose * inverse(graph[id].pose);
    auto part = seated.begin();
    graph.visit_family(id, [&](Object& object) {
        const Pose* seat = part != seated.end() && part->id == object.id ? &(part++)->seat : nullptr;
        object.pose = object.id == id ? pose : seat ? pose * *seat : move * object.pose;
        track(object);
    });
}

void World::State::map_family(ObjectId id, const SpaceMap& map) {
    notify(id, Change::placing);
    graph.visit_family(id, [&](Object& object) {
        object.pose = map * object.pose;
        scale_by(object, map.scale);
        track(object);
    });
}

void World::State::forget_places(ObjectId id) {
    graph.visit_family(id, [&](Object& object) {
        object.previous_pose = object.pose;
        if (object.path) object.path_start = object.pose * inverse(object.path->at(object.path_seconds));
        homes.erase(object.id);
    });
}

void World::State::spread_velocity(ObjectId id, vec3 center) {
    const Object& top = graph[id];
    graph.visit_family(id, [&](Object& object) {
        if (object.id != id && object.body == top.body) {
            object.velocity = top.velocity + glm::cross(top.spin, object.pose.position - center);
            object.spin = top.spin;
        }
        if (!object.body) note_change(object);
    });
}

void World::State::copy_to_members(const WeldedBody& body) {
    Object& root = graph[body.members.front().id];
    for (const WeldedBody::Member& member : body.members) {
        Object& object = graph[member.id];
        const Pose pose = body.frame * member.local;
        if (std::exchange(object.pose, pose) != pose) track(object);
    }
    std::tie(root.velocity, root.spin) = dynamics.velocity_and_spin(root.id);
    spread_velocity(root.id, body.frame.position);
}

void World::State::note_teleport(ObjectId id, const SpaceMap& map) {
    graph.visit_family(id, [&](Object& object) {
        object.previous_pose = map * object.previous_pose;
        ++object.teleports;
    });
}

}  // namespace diorama
