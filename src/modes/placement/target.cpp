#include "modes/placement/target.h"

#include "modes/placement/hand.h"

namespace diorama {

Result<std::optional<Ray>> optional_ray(const Arguments& args) {
    if (args.has("from") != args.has("dir")) return fail("from= and dir= go together");
    return args.has("from") ? std::optional(args.ray()) : std::nullopt;
}

Result<ObjectId> target_of(const World& world, const Arguments& args) {
    const auto ray = optional_ray(args);
    if (!ray) return ray.error();
    ObjectId id;
    if (args.has("NAME")) {
        const auto object = world.named(args.text("NAME"));
        if (!object) return object.error();
        id = (*object)->id;
    } else if (*ray) {
        const auto hit = pointed_at(world, **ray, PointerFilter::all, {});
        if (!hit || (world[hit->object].kind != Kind::model && !world[hit->object].body)) {
            return fail("there is no placed item or loose prop there");
        }
        id = whole_item(world, hit->object);
    } else {
        return fail("give a NAME, or from= and dir=");
    }
    for (const ObjectId member : world.family(id)) {
        const Object& object = world[member];
        if (object.kind == Kind::character) return fail("'{}' is not furniture", object.name);
        if (object.kind == Kind::part || object.generated)
            return fail("'{}' is part of the room", object.name);
    }
    return id;
}

}  // namespace diorama
