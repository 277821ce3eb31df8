#include "editor/doors/doors.h"

#include <algorithm>

#include "core/hinge.h"
#include "editor/carving/mesh_pick.h"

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
            .swing = hinge.angle(),
            .open = hinge.open,
            .box = object.pose * Obb::of(leaf)};
}

Door door_of(const DoorLeaf& leaf, const Pose& map) {
    const Pose pose = map * leaf.pose;
    return {.hinge = pose.point(leaf.axis(leaf.side)),
            .width = leaf.size.x,
            .height = leaf.size.y,
            .shut_direction = yaw_pitch_roll(-leaf.ajar) * pose.right(),
            .swing = leaf.ajar != 0 ? leaf.ajar : leaf.side * glm::half_pi<float>(),
            .open = leaf.ajar != 0,
            .leaf = &leaf,
            .box = pose * Obb::of(leaf.bounds)};
}

/// A leaf from the mesh is what it was there.
bool is_passage(const World& world, const Object& object) {
    const FoundCut* found = is_carved(object) ? found_cut_of(world, object) : nullptr;
    if (!found || found->triangles.empty()) return true;
    RoomContents& contents = RoomContents::of(*world.room());
    const std::uint32_t shell = contents.shells().shell_of(found->triangles.front());
    return std::ranges::none_of(contents.leaves(), [&](const DoorLeaf& leaf) {
        return !leaf.is_passage && leaf.shells.front() == shell;
    });
}

}  // namespace

bool Door::holds(const Triangle& triangle) const {
    const auto is_inside = [&](vec3 point) {
        return glm::all(glm::lessThan(glm::abs(box.pose.local_point(point)), box.half_size + 0.001F));
    };
    return leaf && is_inside(triangle.a) && is_inside(triangle.b) && is_inside(triangle.c);
}

std::vector<Door> doors_of(const World& world, DoorKinds kinds) {
    std::vector<Door> doors;
    for (const ObjectId object_id : world.ids_with(Trait::hinged)) {
        const Object* object = &world[object_id];
        if (object->flags.shown && (kinds == DoorKinds::all || is_passage(world, *object)))
            doors.push_back(door_of(world, *object));
    }
    if (!world.room()) return doors;
    std::optional<RoomTriangles> triangles;
    for (const DoorLeaf& leaf : RoomContents::of(*world.room()).leaves()) {
        if (kinds == DoorKinds::passages && !leaf.is_passage) continue;
        if (!triangles) triangles.emplace(world);
        const MeshPiece present = present_shells(world, *triangles, leaf.shells, leaf.shells.front());
        if (present.shells.size() == leaf.shells.size()) doors.push_back(door_of(leaf, present.map));
    }
    return doors;
}

bool are_doors_known(const World& world) {
    return !world.room() || RoomContents::of(*world.room()).are_leaves_known();
}

const Object* hinged_object(const World& world, const Object& object) {
    if (object.hinge) return &object;
    return object.parent ? hinged_object(world, world[object.parent]) : nullptr;
}

std::optional<Door> door_within_reach(const World& world, vec3 feet) {
    float least = 1.4F;
    std::optional<Door> nearest;
    for (const Door& door : doors_of(world)) {
        const float distance = glm::distance(feet, door.hinge + door.shut_direction * (door.width / 2));
        if (distance < least) std::tie(least, nearest) = std::pair(distance, door);
    }
    return nearest;
}

}  // namespace diorama
