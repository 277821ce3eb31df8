#include "world/world_colliders.h"

namespace diorama {

bool accepts(const Filter& filter, const Object& object) {
    const Flags& flags = object.flags;
    const bool met =
        filter.purpose == Filter::Purpose::touch ? flags.solid : flags.shown && flags.blocks_camera;
    return met && !(filter.fixed_only && object.body) && (!filter.accept || filter.accept(object));
}

void WorldColliders::add_accepted(std::span<const Object* const> objects, std::vector<Collider>& out) const {
    for (const Object* object : objects) {
        if (accepts(filter_, *object)) out.push_back({object->id, static_cast<bool>(object->body)});
    }
}

void WorldColliders::find(const Aabb& box, bool fixed_only, std::vector<Collider>& out) const {
    add_accepted(index_.find(box, fixed_only), out);
}

void WorldColliders::find_along(vec3 from, vec3 to, bool fixed_only, std::vector<Collider>& out) const {
    add_accepted(index_.find_along(from, to, fixed_only), out);
}

bool WorldColliders::add_stand_in(ObjectId id, std::vector<Triangle>& out) const {
    if (!is_boxed(id)) return false;
    for (const Triangle& side : triangles_of(*graph_[id].box())) out.push_back(side);
    return true;
}

void WorldColliders::triangles_in(ObjectId id, const Aabb& box, std::vector<Triangle>& out) const {
    if (!add_stand_in(id, out)) index_.triangles_in(graph_[id], box, out);
}

void WorldColliders::triangles_near(ObjectId id, const Reach& reach, std::vector<Triangle>& out) const {
    if (!add_stand_in(id, out)) index_.triangles_in(graph_[id], reach, out);
}

void WorldColliders::triangles_along(ObjectId id, vec3 from, vec3 to, std::vector<Triangle>& out) const {
    if (!add_stand_in(id, out)) index_.triangles_along(graph_[id], from, to, out);
}

std::optional<Capsule> WorldColliders::sphere(ObjectId id) const {
    const Object& object = graph_[id];
    if (object.kind != Kind::sphere || is_boxed(id)) return std::nullopt;
    return Capsule::sphere(object.pose.position, object.size.x / 2);
}

vec3 WorldColliders::velocity_at(ObjectId id, vec3 point) const {
    const auto [velocity, spin] = graph_[id].motion();
    return velocity + glm::cross(spin, point - graph_[id].pose.position);
}

}  // namespace diorama
