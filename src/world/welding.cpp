#include "world/welding.h"

#include <algorithm>

namespace diorama {
namespace {

constexpr float default_density = 200;  // kg/m³: hollow furniture

/// A part of the room moves as its box. `pose` is the object's, in the frame of the parts.
void add_parts(const Object& object, const Pose& pose, bool by_volume, std::vector<BodyPart>& parts) {
    const std::size_t first = parts.size();
    float total_volume = 0;
    const auto add = [&](Obb box) {
        box.half_size = glm::max(box.half_size, 0.0005F);
        const vec3 velocity =
            object.velocity + glm::cross(object.spin, object.pose.direction(box.pose.position));
        parts.push_back({{{pose * box, object.kind == Kind::sphere}, object.friction, object.bounce},
                         0,
                         object.flags.solid,
                         velocity,
                         object.spin});
        total_volume += parts.back().volume();
    };
    if (object.kind == Kind::model && !object.boxes.empty()) {
        for (const Obb& box : object.boxes) add(box);
    } else if (object.kind == Kind::box || object.kind == Kind::sphere) {
        add({{}, object.size * 0.5F});
    } else if (const auto box = object.box()) {
        add(inverse(object.pose) * *box);
    }
    for (BodyPart& part : std::span(parts).subspan(first)) {
        part.mass = by_volume ? part.volume() * default_density : object.mass * part.volume() / total_volume;
        if (part.mass > 0) part.mass = std::max(part.mass, least_mass);
    }
}

template <typename PoseOf>
std::vector<BodyPart> parts_of(const SceneGraph& graph, ObjectId root, PoseOf&& pose_of) {
    bool has_mass = false;
    graph.visit_family(
        root, [&](const Object& object) { has_mass = has_mass || (object.mass > 0 && object.box()); });
    std::vector<BodyPart> parts;
    graph.visit_family(root, [&](const Object& object) {
        // A member that is loose itself weighs what it would alone.
        const bool by_volume = object.mass == 0 && (!has_mass || (object.id != root && object.flags.loose));
        add_parts(object, pose_of(object), by_volume, parts);
    });
    if (parts.empty()) parts.push_back({{{{{}, vec3(0.01F)}}}, default_density, false});
    return parts;
}

}  // namespace

WeldedBody weld(const SceneGraph& graph, ObjectId root) {
    const Pose to_root = inverse(graph[root].pose);
    const auto in_root = [&](const Object& object) {
        return object.id == root ? Pose{} : to_root * object.pose;
    };
    WeldedBody body{make_body(parts_of(graph, root, in_root))};
    const Pose to_body = inverse(body.frame);
    body.frame = graph[root].pose * body.frame;
    graph.visit_family(root, [&](const Object& object) {
        body.members.push_back({object.id, to_body * in_root(object)});
        body.passes_gates = body.passes_gates && object.flags.passes_portals;
    });
    body.pass.scale = graph[root].scale;
    return body;
}

std::pair<vec3, vec3> welded_motion(const SceneGraph& graph, ObjectId root) {
    return motion_of_parts(parts_of(graph, root, [](const Object& object) { return object.pose; }));
}

}  // namespace diorama
