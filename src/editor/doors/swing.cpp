#include "editor/doors/swing.h"

#include <algorithm>

#include "core/hinge.h"
#include "editor/carving/detach.h"
#include "editor/items/target.h"
#include "techniques/geometry/separation.h"

namespace diorama {
namespace {

constexpr float right_angle = glm::half_pi<float>();

/// At the foot of the axis, with +X along the shut leaf.
Pose hinge_frame_of(const Door& door) {
    return {door.hinge, yaw_pitch_roll(yaw_of(door.shut_direction) + right_angle)};
}

/// What is in the way of one door.
class SwingRoom {
public:
    SwingRoom(const World& world, const Door& door)
        : world_(world), door_(door), frame_(hinge_frame_of(door)) {
        const Pose now = frame_ * Pose{vec3(0), yaw_pitch_roll(door.open ? door.swing : 0)};
        leaf_ = (inverse(now) * door.box).bounds();
    }

    /// How far it can turn, up to `wanted`, about an axis that is `offset` across from its own.
    float free_angle(float wanted, float offset) {
        constexpr float step = glm::radians(5.0F);
        // Nearer its frame, and by its hinges, it may brush the stops.
        constexpr int first_step = 4;
        // Its top corners are left out, since it may be arched.
        const float width = leaf_.max.x;
        const float shoulder = leaf_.max.y - std::min(0.5F * width, 0.25F * leaf_.size().y);
        const Aabb outer{{0.2F * width, leaf_.min.y + 0.04F, leaf_.min.z},
                         {width - 0.02F, shoulder, leaf_.max.z}};
        const Aabb crown{{0.45F * width, shoulder, leaf_.center().z},
                         {0.55F * width, leaf_.max.y - 0.04F, leaf_.center().z}};
        const int steps = std::max(first_step, static_cast<int>(std::ceil(std::abs(wanted) / step - 0.01F)));
        float free = 0;
        float reached = 0;
        for (int i = first_step; i <= steps; ++i) {
            const float angle = i == steps ? wanted : std::copysign(static_cast<float>(i) * step, wanted);
            if (meets_solid(placed(outer, angle, offset), true) ||
                meets_solid(placed(crown, angle, offset), true) ||
                sweeps_furniture(std::exchange(reached, angle), angle, offset))
                break;
            if (!meets_character(placed(leaf_, angle, offset))) free = angle;
        }
        return free;
    }

    bool can_shut() { return !meets_character(placed(leaf_, 0, 0)) && !sweeps_furniture(door_.swing, 0, 0); }

    /// What was last in the way.
    const std::string& blocker() const { return blocker_; }

private:
    Obb placed(const Aabb& box, float angle, float offset) const {
        return frame_ * Pose{{0, 0, offset}, yaw_pitch_roll(angle)} * Pose{{0, 0, -offset}} * Obb::of(box);
    }

    /// The middle of the leaf, from one turn to the other, against all but the building.
    bool sweeps_furniture(float from, float to, float offset) {
        constexpr float step = glm::radians(1.0F);
        const Aabb core{{0.05F, leaf_.min.y + 0.04F, leaf_.center().z - 0.005F},
                        {leaf_.max.x - 0.05F, leaf_.max.y - 0.04F, leaf_.center().z + 0.005F}};
        const int steps = std::max(1, static_cast<int>(std::ceil(std::abs(to - from) / step)));
        for (int i = 1; i <= steps; ++i) {
            const float angle = glm::mix(from, to, static_cast<float>(i) / static_cast<float>(steps));
            if (meets_solid(placed(core, angle, offset), false)) return true;
        }
        return false;
    }

    bool meets_solid(const Obb& box, bool building_too) {
        const auto counts = [&](const Object& object) {
            if (is_architecture(object)) return building_too;
            if (!door_.object) return true;
            // A door from the catalogue is one item with its frame.
            const ObjectId parent = world_[door_.object].parent;
            return !world_.is_within(object.id,
                                     parent && !world_[parent].item.empty() ? parent : door_.object);
        };
        world_.gather(box, 0, {.through_gates = false, .accept = counts}, near_);
        for (std::size_t i = 0; i < near_.triangles.size(); ++i) {
            if (door_.holds(near_.triangles[i]) || separation(box, near_.triangles[i]).gap > -0.002F)
                continue;
            const Object& object = world_[near_.objects[i]];
            blocker_ = is_architecture(object) ? "the room" : fmt::format("'{}'", object.name);
            return true;
        }
        return false;
    }

    bool meets_character(const Obb& box) {
        for (const ObjectId id : world_.ids_with(Trait::character)) {
            const Object* object = &world_[id];
            const float radius = object->size.x / 2;
            const Capsule body{object->pose.point({0, radius, 0}),
                               object->pose.point({0, object->size.y - radius, 0}), radius};
            const auto is_in_it = [&](const Triangle& side) { return proximity(body, side).gap < -0.001F; };
            if (std::ranges::none_of(triangles_of(box), is_in_it)) continue;
            blocker_ = "the character";
            return true;
        }
        return false;
    }

    const World& world_;
    const Door& door_;
    Pose frame_;
    Aabb leaf_;  ///< Shut, in `frame_`.
    Surroundings near_;
    std::string blocker_;
};

/// A leaf from the room's mesh turns about its corner on the side that it opens to. This is how far across
/// the other corner is; 0 for any other door.
float to_other_corner(const World& world, const Door& door) {
    if (door.leaf) return door.leaf->side * door.leaf->size.z;
    const Object& object = world[door.object];
    return is_carved(object) ? -2 * object.hinge->at.z * object.size.z : 0;
}

/// The turn that opens it: to its own side, unless the other has clearly more room.
Result<float> opening_angle(const World& world, const Door& door) {
    SwingRoom room(world, door);
    const float wanted = std::copysign(std::max(std::abs(door.swing), right_angle), door.swing);
    const float own = room.free_angle(wanted, 0);
    const std::string blocker = room.blocker();
    const bool is_sided = !door.leaf || door.leaf->has_hinges;
    if (std::abs(own) >= (is_sided ? glm::radians(69.0F) : std::abs(wanted))) return own;
    const bool may_go_back = !door.leaf || door.leaf->is_passage;
    const float other = may_go_back ? room.free_angle(-wanted, to_other_corner(world, door)) : 0;
    if (own == 0 && other == 0) return fail("the door cannot open: {} is in the way", blocker);
    return std::abs(other) > std::abs(own) ? other : own;
}

void set_hinge(World& world, ObjectId id, const Hinge& hinge) {
    ObjectSpec spec = static_cast<const ObjectSpec&>(world[id]);
    spec.hinge = std::make_shared<const Hinge>(hinge);
    world.remake(id, std::move(spec));
}

ObjectId carve_leaf(World& world, const DoorLeaf& leaf) {
    const MeshPiece piece = present_shells(world, RoomTriangles(world), leaf.shells, leaf.shells.front());
    const ObjectId id = carve_out(world, world.unused_name("door"), piece, {leaf.pose}, leaf.ajar);
    set_hinge(world, id,
              {leaf.axis(leaf.side), leaf.ajar != 0 ? leaf.ajar : leaf.side * right_angle, leaf.ajar != 0});
    return id;
}

/// A leaf that is back where the room had it, and has not been changed, is the room's again.
void return_to_mesh(World& world, ObjectId id) {
    const Object& door = world[id];
    const FoundCut* found = is_carved(door) ? found_cut_of(world, door) : nullptr;
    if (!found || !found->leaves_a_gap() || !world.find(room_name)) return;
    const bool is_unchanged = !door.finish && !door.parent && door.children.empty() && door.flags == Flags();
    if (!is_unchanged || !is_in_its_place(door, *found)) return;
    change_cuts(world, nullptr, door.carving->cuts.front());
    world.remove(id);
}

/// Where the ray passes through the doorway or its frame.
std::optional<float> distance_to_doorway(const Door& door, const Ray& ray) {
    constexpr float frame_width = 0.12F;
    const Pose frame = hinge_frame_of(door);
    const Ray own{frame.local_point(ray.origin), frame.local_direction(ray.direction)};
    if (own.origin.z * own.direction.z >= 0) return std::nullopt;
    const float distance = -own.origin.z / own.direction.z;
    const Aabb doorway{{-frame_width, -0.01F, -1}, {door.width + frame_width, door.height + frame_width, 1}};
    return doorway.contains(own.at(distance)) ? std::optional(distance) : std::nullopt;
}

}  // namespace

Result<Door> door_along(const World& world, const Ray& ray) {
    const auto hit = pointed_at(world, ray, PointerFilter::all, {});
    const Object* hinged = hit ? hinged_object(world, world[hit->object]) : nullptr;
    constexpr std::uint32_t no_shell = UINT32_MAX;
    const std::uint32_t shell = hit ? shell_at(world, *hit).value_or(no_shell) : no_shell;
    for (const Door& door : doors_of(world, DoorKinds::all)) {
        if (door.leaf ? std::ranges::binary_search(door.leaf->shells, shell)
                      : hinged && hinged->id == door.object)
            return door;
    }
    const bool meets_wall =
        hit && (world[hit->object].kind == Kind::built ||
                (shell != no_shell && RoomContents::of(*world.room()).shells().shells()[shell].is_building));
    // A frame stands out before its leaf.
    float nearest = hit ? glm::distance(ray.origin, hit->point) + (meets_wall ? 0 : 0.2F) : largest_room;
    Result<Door> found = fail("there is no door there that swings");
    for (const Door& door : doors_of(world)) {
        const auto distance = distance_to_doorway(door, ray);
        if (!distance || *distance >= nearest) continue;
        nearest = *distance;
        found = door;
    }
    return found;
}

Result<SwungDoor> swing_door(World& world, const Door& door, bool open) {
    if (door.open == open)
        return SwungDoor{door.object ? world[door.object].name : "", open ? door.swing : 0};
    if (door.object && world[door.object].body)
        return fail("'{}' is loose, and off its hinges", world[door.object].name);
    const auto angle = open ? opening_angle(world, door) : Result<float>(0.0F);
    if (!angle) return angle.error();
    if (SwingRoom room(world, door); !open && !room.can_shut())
        return fail("the door cannot shut: {} is in the way", room.blocker());

    const ObjectId id = door.leaf ? carve_leaf(world, *door.leaf) : door.object;
    const Object& object = world[id];
    Hinge hinge = *object.hinge;
    const Pose shut = pose_when_shut(object.pose, object.size, hinge);
    const float ajar = is_carved(object) ? object.carving->cuts.front()->ajar : 0;
    // One that was modelled open goes back to that, if it has room.
    const bool as_modelled = open && *angle * ajar > 0 && std::abs(*angle) >= std::abs(ajar) - 0.01F;
    // Its own side is kept for the next time, whichever way it has to go now.
    hinge.swing =
        as_modelled ? ajar : std::copysign(std::max(std::abs(hinge.swing), right_angle), hinge.swing);
    hinge.turn = open && !as_modelled && *angle != hinge.swing ? std::optional(*angle) : std::nullopt;
    if (is_carved(object)) hinge.at.z = std::copysign(hinge.at.z, -hinge.angle());
    hinge.open = open;
    hinge.shut_pose = open ? std::optional(shut) : std::nullopt;
    set_hinge(world, id, hinge);
    world.place(id, open ? swung(shut, object.size, hinge, hinge.angle()) : shut);
    SwungDoor swung_door{object.name, open ? hinge.angle() : 0};
    return_to_mesh(world, id);
    return swung_door;
}

ObjectId object_of_door(World& world, const Door& door) {
    return door.leaf ? carve_leaf(world, *door.leaf) : door.object;
}

void take_doors_off(World& world) {
    for (const Door& door : doors_of(world)) {
        if (door.leaf) {
            world.remove(carve_leaf(world, *door.leaf));
        } else if (world.find(door.object)) {
            world.remove(door.object);
        }
    }
}

}  // namespace diorama
