#include "physics/detail/bullet/mirror_colliders.h"

#include <algorithm>

#include "physics/bullet_math.h"
#include "physics/detail/bullet/mirror.h"

namespace diorama {
namespace {

template <typename Visit>
struct ProxyVisitor : btBroadphaseAabbCallback {
    explicit ProxyVisitor(const Visit& each) : visit(each) {}
    bool process(const btBroadphaseProxy* proxy) override {
        visit(*static_cast<const btCollisionObject*>(proxy->m_clientObject));
        return true;
    }

    const Visit& visit;
};

void add_piece_triangles(const Mirrored& each, const Aabb& box, std::vector<Triangle>& out) {
    const auto first = static_cast<std::ptrdiff_t>(out.size());
    each.for_each_piece([&](const Convex& piece) {
        if (piece.box.bounds().overlaps(box)) add_triangles(piece, out);
    });
    const auto is_far = [&](const Triangle& triangle) { return !triangle.bounds().overlaps(box); };
    out.erase(std::remove_if(out.begin() + first, out.end(), is_far), out.end());
}

std::span<const ShapeParts::Mesh> meshes_of(const Mirrored& each) {
    return each.parts ? each.parts->meshes : std::span<const ShapeParts::Mesh>();
}

}  // namespace

bool stops_characters(const btCollisionObject& object) {
    return (object.getBroadphaseHandle()->m_collisionFilterMask & btBroadphaseProxy::CharacterFilter) != 0;
}

void MirrorColliders::find(const Aabb& box, bool fixed_only, std::vector<Collider>& out) const {
    const auto first = static_cast<std::ptrdiff_t>(out.size());
    const auto consider = [&](const btCollisionObject& object) {
        const Mirrored* each = mirror_.find(object);
        // The game may have put a new object, or a new shape, where an old one was.
        if (!each || !each->makeup.solid || each->makeup.shape.address != object.getCollisionShape()) return;
        if (!(fixed_only && each->is_loose()) && (!accept_ || accept_(object)))
            out.push_back({each->id, each->is_loose()});
    };
    ProxyVisitor visitor(consider);
    const Aabb around = box.grown(0.001F);
    mirror_.world.getBroadphase()->aabbTest(to_bullet(around.min), to_bullet(around.max), visitor);
    for (const Mirror::Mount& mount : mirror_.mounts()) {
        if (mirror_.space.portal(mount.portal)->box().bounds().overlaps(around)) out.push_back({mount.rim});
    }
    std::ranges::sort(out.begin() + first, out.end(), {}, &Collider::id);
}

void MirrorColliders::triangles_in(ObjectId id, const Aabb& box, std::vector<Triangle>& out) const {
    const Mirrored& each = mirror_[id];
    add_piece_triangles(each, box, out);
    for (const ShapeParts::Mesh& mesh : meshes_of(each))
        add_triangles_in(*mesh.shape, each.pose * mesh.pose, box, out);
}

void MirrorColliders::triangles_along(ObjectId id, vec3 from, vec3 to, std::vector<Triangle>& out) const {
    const Mirrored& each = mirror_[id];
    add_piece_triangles(each, Aabb{glm::min(from, to), glm::max(from, to)}.grown(0.001F), out);
    for (const ShapeParts::Mesh& mesh : meshes_of(each))
        add_triangles_along(*mesh.shape, each.pose * mesh.pose, from, to, out);
}

std::optional<Capsule> MirrorColliders::sphere(ObjectId id) const {
    const Mirrored& each = mirror_[id];
    std::optional<Capsule> ball;
    if (each.parts && each.parts->pieces.size() == 1 && each.parts->meshes.empty()) {
        each.for_each_piece([&](const Convex& piece) {
            if (piece.is_sphere()) ball = piece.capsule();
        });
    }
    return ball;
}

bool MirrorColliders::is_in(ObjectId id, const Gate& gate) const {
    return mirror_[id].body.is_in(gate);
}

float MirrorColliders::friction(ObjectId id) const {
    return mirror_[id].makeup.friction * mirror_[id].makeup.friction;
}

float MirrorColliders::bounce(ObjectId id, float own) const {
    return std::sqrt(own) * mirror_[id].makeup.restitution;
}

const Mirrored* MirrorColliders::platform_of(ObjectId id) const {
    const Mirrored* each = &mirror_[id];
    if (!each->object) {
        const auto mount = std::ranges::find(mirror_.mounts(), id, &Mirror::Mount::rim);
        each = mount == mirror_.mounts().end() ? nullptr : mirror_.find(mount->carrier);
    }
    return each && each->is_platform() ? each : nullptr;
}

bool MirrorColliders::is_moving(ObjectId id) const {
    return platform_of(id) != nullptr;
}

vec3 MirrorColliders::velocity_at(ObjectId id, vec3 point) const {
    if (mirror_[id].is_loose()) {
        const auto [velocity, spin] = mirror_.dynamics.velocity_and_spin(id);
        return velocity + glm::cross(spin, point - mirror_[id].body.frame.position);
    }
    const Mirrored* platform = platform_of(id);
    if (!platform) return vec3(0);
    return (platform->velocity + glm::cross(platform->spin, point - platform->pose.position)) *
           platform->pace;
}

}  // namespace diorama
