#include "sim/paths/path_edits.h"

#include <cassert>

#include "core/structure.h"

namespace diorama {

Status check_takes_path(const World& world, const Object& object) {
    if (object.kind == Kind::character) return fail("the character cannot have a path");
    if (!can_be_in_level(world, object)) return fail("'{}' is no part of the level", object.name);
    if (object.body) {
        return fail("'{}' is loose, and only what is fixed can have a path; fix it with 'flag {} loose off'",
                    object.name, as_word(world[object.body].name));
    }
    if (is_slab_of_room(object)) return fail("'{}' follows its walls, and cannot have a path", object.name);
    for (ObjectId above = object.parent; above; above = world[above].parent) {
        if (world[above].moving())
            return fail("'{}' rides on '{}', and cannot have a path of its own", object.name,
                        world[above].name);
    }
    for (const ObjectId member : world.family(object.id)) {
        if (member != object.id && world[member].path && !object.path)
            return fail("'{}', under '{}', has a path already", world[member].name, object.name);
    }
    return {};
}

Pose first_stop_of(const Stage& stage, const Object& platform) {
    const Level::Entry* entry = platform.moving() ? stage.history.level.find(platform.name) : nullptr;
    if (!entry) return platform.path ? platform.path_start : platform.pose;
    // A moment may have been adopted in which it was on its way.
    const ObjectSpec& start = entry->object.spec;
    return start.path && start.path_seconds != 0 ? start.pose * inverse(start.path->at(start.path_seconds))
                                                 : start.pose;
}

void send_to_first_stop(Stage& stage, const Object& platform) {
    const Pose first = first_stop_of(stage, platform);
    stage.history.changes.set_logging(false);
    if (platform.pose != first) stage.world.place(platform.id, first);
    if (platform.path) stage.world.set_path(platform.id, platform.path);
    stage.history.changes.set_logging(true);
    const Level::Entry* entry = stage.history.level.find(platform.name);
    if (entry && entry->object.spec.path_seconds != 0) stage.world.place(platform.id, first);
}

void give_path(Stage& stage, const Object& platform, PlatformPath path) {
    assert(!path.stops.empty());
    if (platform.path && *platform.path == path) return;
    send_to_first_stop(stage, platform);
    if (const Pose first = path.stops.front().pose; first != Pose()) {
        stage.world.place(platform.id, platform.pose * first);
        for (PlatformPath::Stop& stop : path.stops) stop.pose = inverse(first) * stop.pose;
        path.stops.front().pose = {};
    }
    stage.world.set_path(
        platform.id, path.stops.size() > 1 ? std::make_shared<const PlatformPath>(std::move(path)) : nullptr);
}

}  // namespace diorama
