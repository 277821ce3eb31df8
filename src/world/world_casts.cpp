#include "world/world_casts.h"

#include <algorithm>

#include "techniques/portal/space_casts.h"
#include "world/world_character_scene.h"

namespace diorama {
namespace {

/// A part of the room or a fixed box may be a wall. All else is furniture.
bool may_be_wall(const Object& object) {
    return (is_architecture(object) || object.kind == Kind::box) && !object.body;
}

}  // namespace

Filter WorldCasts::filter_for(const CastFilter& filter) const {
    using enum CastLayer;
    const auto accept = [this, &filter](const Object& object) {
        if (filter.layer == walls && !may_be_wall(object)) return false;
        if (filter.layer == sight && is_carried(world_, object)) return false;
        return std::ranges::find(filter.ignored, key_of(object.id)) == filter.ignored.end();
    };
    const bool is_seen = filter.layer == sight || filter.layer == walls;
    return {.purpose = is_seen ? Filter::Purpose::sight : Filter::Purpose::touch,
            .fixed_only = filter.layer == fixed_solids || filter.layer == walls,
            .through_gates = filter.through_gates,
            .accept = accept,
            .pass = filter.pass};
}

std::optional<CastHit> WorldCasts::raycast(const Ray& ray, float length, const CastFilter& filter) const {
    return hit_of(world_.ray(ray, length, filter_for(filter)));
}

std::optional<CastHit> WorldCasts::capsule_cast(const Capsule& shape, vec3 direction, float length,
                                                const CastFilter& filter) const {
    return hit_of(world_.sweep(shape, direction * length, filter_for(filter)));
}

void WorldCasts::overlap(const Capsule& shape, const CastFilter& filter,
                         std::vector<Penetration>& out) const {
    world_.gather(shape, 0, filter_for(filter), nearby_);
    add_penetrations(shape, nearby_, out);
}

ObjectInfo WorldCasts::info(ObjectKey key) const {
    const Object& object = world_[id_of(key)];
    const vec3 size = object.box().value_or(Obb{}).half_size * 2.0F;
    return {.loose = static_cast<bool>(object.body),
            .may_be_wall = may_be_wall(object),
            .width = std::max(size.x, size.z)};
}

}  // namespace diorama
