#include "editor/items/target.h"

#include "core/structure.h"
#include "editor/collision/obstacles.h"
#include "editor/items/item.h"

namespace diorama {
namespace {

Result<ObjectId> if_movable(const World& world, ObjectId id) {
    const Object& root = world[id];
    if (is_leaf_of_room(root) ||
        (root.hinge && root.parent && has_form(world[root.parent], Structure::Form::fitting)))
        return fail("'{}' is the leaf of a door, and only swings", root.name);
    for (const ObjectId member : world.family(id)) {
        const Object& object = world[member];
        if (object.kind == Kind::character) return fail("'{}' is not furniture", object.name);
        if (object.kind == Kind::portal && member == id)
            return fail("'{}' is a fixed portal, not furniture; portal mode moves it", object.name);
        if (object.kind == Kind::part || object.generated)
            return fail("'{}' is part of the room", object.name);
    }
    return id;
}

}  // namespace

std::optional<Hit> pointed_at(const World& world, const Ray& ray, PointerFilter filter,
                              std::vector<ObjectId> ignored) {
    constexpr float longest_aim = 10'000;
    if (filter == PointerFilter::room)
        return world.ray(ray, longest_aim, room_filter(world, std::move(ignored))).hit;
    return world
        .ray(ray, longest_aim, filter_ignoring(world, std::move(ignored), filter == PointerFilter::fixed))
        .hit;
}

Result<ObjectId> target_named(const World& world, std::string_view name) {
    const auto object = world.named(name);
    if (!object) return object.error();
    return if_movable(world, (*object)->id);
}

ObjectId target_along(const World& world, const Ray& ray) {
    const auto hit = pointed_at(world, ray, PointerFilter::all, {});
    return hit ? movable_whole(world, world[hit->object]) : ObjectId{};
}

ObjectId movable_whole(const World& world, const Object& object) {
    const ObjectId whole = whole_item(world, object.body ? object.body : object.id);
    if (!object.body && !holds_furniture(world, world[whole])) return {};
    const auto id = if_movable(world, whole);
    return id ? *id : ObjectId{};
}

}  // namespace diorama
