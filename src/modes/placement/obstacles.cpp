#include "modes/placement/obstacles.h"

namespace diorama {

std::vector<Obb> occupied_boxes(const Object& object) {
    std::vector<Obb> boxes;
    boxes.reserve(object.boxes.size());
    for (const Obb& box : object.boxes) boxes.push_back(object.pose * box);
    if (const auto box = object.box(); box && boxes.empty()) boxes.push_back(*box);
    return boxes;
}

Obstacles::Obstacles(const World& world, ObjectId ignored, bool fixed_only) : world_(world) {
    filter_.fixed_only = fixed_only;
    if (!ignored) return;
    filter_.accept = [&world, ignored](const Object& object) { return !world.is_within(object.id, ignored); };
}

std::vector<Solid> Obstacles::within(const Obb& region) {
    std::vector<Solid> solids;
    for (const Object* object : world_.objects_near(region.bounds(), filter_)) {
        if (object->kind == Kind::sphere) {
            solids.emplace_back(Sphere{object->pose.position, object->size.x / 2}, owner_of(object->id));
        } else if (object->kind != Kind::part) {
            for (const Obb& box : occupied_boxes(*object)) solids.emplace_back(box, owner_of(object->id));
        }
    }

    Filter parts = filter_;
    parts.through_gates = false;
    parts.accept = [&](const Object& object) {
        return object.kind == Kind::part && (!filter_.accept || filter_.accept(object));
    };
    Surroundings room;
    world_.gather(region, 0, parts, room);
    solids.reserve(solids.size() + room.triangles.size());
    for (std::size_t i = 0; i < room.triangles.size(); ++i) {
        solids.emplace_back(room.triangles[i], owner_of(room.objects[i]));
    }
    return solids;
}

std::vector<ObjectId> Obstacles::objects_of(std::span<const std::size_t> owners) const {
    std::vector<ObjectId> ids;
    for (const std::size_t owner : owners) ids.push_back(by_slot_[owner]);
    return ids;
}

std::vector<ObjectId> Obstacles::overlapping(std::span<const Obb> boxes) {
    if (boxes.empty()) return {};
    return objects_of(overlapped_owners(boxes, vec3(0), within(Obb::of(bounds_of(boxes)))));
}

std::size_t Obstacles::owner_of(ObjectId id) {
    if (by_slot_.size() <= id.slot) by_slot_.resize(id.slot + 1);
    by_slot_[id.slot] = id;
    return id.slot;
}

}  // namespace diorama
