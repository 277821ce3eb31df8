#include "world/world_state.h"

#include "techniques/portal/cut.h"

namespace diorama {

void World::State::dissolve_bodies(ObjectId top) {
    graph.visit_family(top, [&](Object& object) {
        if (object.body == object.id) {
            dynamics.remove(object.id);
            bodies.erase(object.id);
        }
        object.body = {};
    });
    wake_all = true;
    lowest_fixed.reset();
    box_wall_yaw.reset();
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
        Body& body = bodies[object.id] = make_body(graph, object.id);
        dynamics.add(body);
        homes.try_emplace(object.id, object.pose);
        spread_velocity(object.id, body.frame.position);
    });
    graph.visit_family(top, [&](const Object& object) { index.update(object); });
}

auto World::State::members_in_gates(ObjectId root) const -> std::vector<MemberInGate> {
    std::vector<MemberInGate> members;
    const auto body = bodies.find(root);
    if (body == bodies.end() || body->second.members.size() < 2) return members;
    for (const Gate& gate : space.gates()) {
        if (!body->second.is_in(gate)) continue;
        for (const Body::Member& member : body->second.members)
            members.push_back({member.id, graph[member.id].pose, &gate});
    }
    return members;
}

void World::State::bring_through(const MemberInGate& member) {
    Object* object = graph.find(member.id) ? &graph[member.id] : nullptr;
    if (!object || object->body != member.id || object->pose != member.pose) return;
    const auto& [entry, exit, map] = *member.gate;
    if (entry.plane().distance(bodies.at(member.id).frame.position) > -opening_thickness) return;
    dissolve_bodies(member.id);
    move_family(member.id, map * member.pose);
    note_teleport(member.id, map);
    object->velocity = map.direction(object->velocity);
    object->spin = map.direction(object->spin);
    form_bodies(member.id);
}

void World::State::track(const Object& object) {
    index.update(object);
    if (object.kind == Kind::character) {
        dynamics.update_character(object);
    } else if (!object.body) {
        lowest_fixed.reset();
        box_wall_yaw.reset();
    }
}

void World::State::wake_near(const Aabb& box) {
    found.clear();
    index.find(box.grown(0.05F), false, found);
    for (const Object* object : found) {
        if (object->body) dynamics[object->body].bullet().activate();
    }
}

void World::State::move_family(ObjectId id, const Pose& pose) {
    notify(id, Change::altering);
    const Pose move = pose * inverse(graph[id].pose);
    graph.visit_family(id, [&](Object& object) {
        object.pose = object.id == id ? pose : move * object.pose;
        track(object);
    });
}

void World::State::spread_velocity(ObjectId id, vec3 center) {
    const Object& top = graph[id];
    graph.visit_family(id, [&](Object& object) {
        if (object.id == id || object.body != top.body) return;
        object.velocity = top.velocity + glm::cross(top.spin, object.pose.position - center);
        object.spin = top.spin;
    });
}

void World::State::copy_to_members(const Body& body) {
    const RigidBody& rigid = dynamics[body.root];
    for (const Body::Member& member : body.members) {
        Object& object = graph[member.id];
        const Pose pose = body.frame * member.local;
        if (std::exchange(object.pose, pose) != pose) track(object);
    }
    graph[body.root].velocity = rigid.velocity();
    graph[body.root].spin = rigid.spin();
    spread_velocity(body.root, body.frame.position);
}

void World::State::note_teleport(ObjectId id, const Pose& map) {
    graph.visit_family(id, [&](Object& object) {
        object.previous_pose = map * object.previous_pose;
        ++object.teleports;
    });
}

}  // namespace diorama
