#include "editor/doors/doors.h"

#include "core/hinge.h"

namespace diorama {
namespace {

Door door_of(const World& world, const Object& object) {
    const Hinge& hinge = *object.hinge;
    Aabb leaf;
    for (const ObjectId id : world.family(object.id)) {
        if (const auto box = world[id].box()) leaf.add((inverse(object.pose) * *box).bounds());
    }
    const vec3 axis = hinge.at * object.size;
    if (leaf.empty()) leaf.add(axis);
    const int along = leaf.size().x >= leaf.size().z ? 0 : 2;
    vec3 reach(0);
    reach[along] = (leaf.center()[along] >= axis[along] ? leaf.max : leaf.min)[along] - axis[along];
    const float width = std::abs(reach[along]);
    const Pose shut = pose_when_shut(object.pose, object.size, hinge);
    return {.object = object.id,
            .hinge = shut.point({axis.x, leaf.min.y, axis.z}),
            .width = width,
            .height = leaf.size().y,
            .shut_direction = width > 0 ? shut.direction(reach / width) : shut.right(),
            .swing = hinge.swing,
            .open = hinge.open};
}

}  // namespace

std::vector<Door> doors_of(const World& world) {
    std::vector<Door> doors;
    for (const Object* object : world.objects()) {
        if (object->hinge && object->flags.shown) doors.push_back(door_of(world, *object));
    }
    return doors;
}

}  // namespace diorama
