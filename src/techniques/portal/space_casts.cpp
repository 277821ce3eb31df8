#include "techniques/portal/space_casts.h"

#include <algorithm>

namespace diorama {
namespace {

/// `filter` must outlive them.
QueryOptions options_for(const CastFilter& filter) {
    QueryOptions options{
        .fixed_only = filter.layer == CastLayer::fixed_solids || filter.layer == CastLayer::walls,
        .through_gates = filter.through_gates,
        .pass = filter.pass};
    if (filter.ignored.empty()) return options;
    options.accept = [&filter](const Collider& collider) {
        return std::ranges::find(filter.ignored, key_of(collider.id)) == filter.ignored.end();
    };
    return options;
}

}  // namespace

std::optional<CastHit> hit_of(const Trace& trace) {
    if (!trace.hit) return std::nullopt;
    return CastHit{trace.distance, trace.map().local_direction(trace.hit->normal), key_of(trace.hit->object)};
}

void add_penetrations(const Capsule& shape, const Surroundings& nearby, std::vector<Penetration>& out) {
    for (std::size_t i = 0; i < nearby.triangles.size(); ++i) {
        const Proximity found = proximity(shape, nearby.triangles[i]);
        if (found.gap < 0) out.push_back({-found.gap, found.normal, key_of(nearby.objects[i])});
    }
}

std::optional<CastHit> SpaceCasts::raycast(const Ray& ray, float length, const CastFilter& filter) const {
    return hit_of(space_.raycast(colliders_, ray, length, options_for(filter)));
}

std::optional<CastHit> SpaceCasts::capsule_cast(const Capsule& shape, vec3 direction, float length,
                                                const CastFilter& filter) const {
    return hit_of(space_.shape_cast(colliders_, shape, direction * length, options_for(filter)));
}

void SpaceCasts::overlap(const Capsule& shape, const CastFilter& filter,
                         std::vector<Penetration>& out) const {
    space_.find_triangles(colliders_, {shape}, options_for(filter), nearby_);
    add_penetrations(shape, nearby_, out);
}

ObjectInfo SpaceCasts::info(ObjectKey key) const {
    constexpr float widest_world = 1e6F;
    nearby_.triangles.clear();
    colliders_.triangles_in(id_of(key), Aabb::around(vec3(0), vec3(widest_world)), nearby_.triangles);
    Aabb bounds;
    for (const Triangle& triangle : nearby_.triangles) bounds.add(triangle.bounds());
    if (bounds.empty()) return {.width = 0};
    found_.clear();
    colliders_.find(bounds, false, found_);
    const auto own = std::ranges::find(found_, id_of(key), &Collider::id);
    const bool loose = own != found_.end() && own->loose;
    return {.loose = loose,
            .may_be_wall = !loose,
            .width = std::max(bounds.size().x, bounds.size().z),
            .center = bounds.center()};
}

}  // namespace diorama
