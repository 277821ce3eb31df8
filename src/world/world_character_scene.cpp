#include "world/world_character_scene.h"

#include <algorithm>

#include "world/platforms.h"

namespace diorama {
namespace {

bool box_holds(const Obb& box, vec3 point) {
    return glm::all(glm::lessThan(glm::abs(box.pose.local_point(point)), box.half_size));
}

/// A part of the room is only its triangles, and has no inside.
bool object_holds(const Object& object, vec3 point) {
    if (is_architecture(object) || object.kind == Kind::portal) return false;
    if (object.kind == Kind::sphere) return glm::distance(point, object.pose.position) < object.size.x / 2;
    if (object.boxes.empty()) return box_holds(*object.box(), point);
    return std::ranges::any_of(object.boxes,
                               [&](const Obb& box) { return box_holds(object.pose * box, point); });
}

/// A fixed box that is thin enough to be a wall or a floor.
bool is_slab(const Object& object) {
    std::array sizes{object.size.x, object.size.y, object.size.z};
    std::ranges::sort(sizes);
    return object.kind == Kind::box && !object.body && sizes[1] > 1 && sizes[0] < sizes[1] / 2;
}

/// A part of the room that is round the point, and too small to be the room itself: a cupboard or a pillar.
bool is_fitting_around(const World& world, const Object& part, vec3 point) {
    const vec3 size = part.box()->half_size * 2.0F;
    const vec3 room = world.room()->model->bounds.size();
    return box_holds(*part.box(), point) && size.x * size.z < std::min(6.0F, room.x * room.z / 2);
}

bool is_barrier(const World& world, const Object& object, vec3 from, Barriers barriers,
                std::span<const BodyKey> intruders) {
    if (barriers == Barriers::fixed_solids) return !object.body;
    if (is_carried(world, object) || object_holds(object, from)) return false;
    if (barriers == Barriers::all_solids) return true;
    if (object.kind == Kind::built) return !object.body;
    if (object.kind == Kind::part) return !object.body && !is_fitting_around(world, object, from);
    // Boxes that hem the character in are no walls of a room that has its own.
    if (barriers == Barriers::room_walls && world.room()) return false;
    return is_slab(object) && std::ranges::find(intruders, key_of(object.id)) == intruders.end();
}

}  // namespace

void WorldCharacterScene::find_triangles(const ShapeQuery& probe, const QueryOptions& options,
                                         Surroundings& out) const {
    const Filter filter{.fixed_only = options.fixed_only,
                        .through_gates = options.through_gates,
                        .accept = [this](const Object& other) { return !is_carried(world_, other); },
                        .pass = options.pass};
    if (probe.wanted)
        return world_.gather(std::get<Capsule>(probe.shape), probe.reach, *probe.wanted, filter, out);
    std::visit([&](const auto& shape) { world_.gather(shape, probe.reach, filter, out); }, probe.shape);
}

bool WorldCharacterScene::is_inside(vec3 point) const {
    return std::ranges::any_of(world_.objects_near({point, point}), [&](const Object* object) {
        return !is_carried(world_, *object) && object_holds(*object, point);
    });
}

float WorldCharacterScene::raycast(const Ray& ray, float length, Barriers barriers,
                                   std::span<const BodyKey> intruders) const {
    const auto bars = [&](const Object& object) {
        return is_barrier(world_, object, ray.origin, barriers, intruders);
    };
    return world_.ray(ray, length, {.through_gates = false, .accept = std::cref(bars)}).distance;
}

SolidMotion WorldCharacterScene::motion_of(ObjectId id) const {
    const Object& object = world_[id];
    if (object.body) return {object.body, world_.body_mass(id), world_.center(id), {}, object.spin};
    const Object* platform = platform_of(world_, object);
    return {.platform = platform ? platform->id : ObjectId{}, .spin = object.spin};
}

void WorldCharacterScene::add_boxes(ObjectId body, std::vector<Obb>& out) const {
    for (const ObjectId member : world_.family(body)) {
        if (const auto box = world_[member].box()) out.push_back(*box);
    }
}

void WorldCharacterScene::add_platform_parts(std::vector<std::pair<ObjectId, Aabb>>& out) const {
    for (const ObjectId id : world_.ids_with(Trait::platform)) {
        const Object* object = &world_[id];
        if (object->flags.solid && object->box()) out.emplace_back(object->id, object->box()->bounds());
    }
}

ObjectId WorldCharacterScene::platform_under(PortalId portal) const {
    const Object* carrier = world_.find(world_.carrier_of(portal));
    return carrier ? motion_of(carrier->id).platform : ObjectId{};
}

}  // namespace diorama
