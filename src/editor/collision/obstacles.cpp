#include "editor/collision/obstacles.h"

#include <algorithm>
#include <cassert>

namespace diorama {
namespace {

/// Boxes that reach beyond their mesh do so on purpose, as to leave room for a door to open.
bool boxes_hug_mesh(const Object& object) {
    const Aabb mesh = Aabb{object.model->bounds.min * object.size, object.model->bounds.max * object.size};
    return std::all_of(object.boxes.begin(), object.boxes.end(),
                       [loose = mesh.grown(0.001F)](const Obb& box) {
                           return loose.contains(box.bounds().min) && loose.contains(box.bounds().max);
                       });
}

/// The bounds of the turned mesh, about the object's origin. Nothing where its boxes are tight already.
std::optional<Aabb> trim_of(const Object& object, quat rotation) {
    if (object.kind == Kind::sphere) return Aabb::around(vec3(0), object.size * 0.5F);
    const mat3 axes = glm::mat3_cast(rotation);
    const bool square = glm::dot(glm::abs(axes[0]) + glm::abs(axes[1]), vec3(1)) < 2.00001F;
    if (object.kind != Kind::model || square || !boxes_hug_mesh(object)) return std::nullopt;
    Aabb bounds;
    for (const vec3 position : object.model->positions) bounds.add(axes * (position * object.size));
    return bounds;
}

std::vector<Obb> boxes_at(const Object& object, const Pose& pose) {
    if (object.kind == Kind::sphere) return {Obb{{pose.position}, object.size * 0.5F}};
    std::vector<Obb> boxes = object.boxes;
    for (Obb& box : boxes) box = pose * box;
    if (const auto box = object.box(); box && boxes.empty()) {
        boxes.push_back(
            {{pose.point(object.pose.local_point(box->pose.position)), pose.rotation}, box->half_size});
    }
    return boxes;
}

}  // namespace

std::vector<Obb> occupied_boxes(const Object& object) {
    return boxes_at(object, object.pose);
}

std::vector<Piece> pieces_of(std::span<const Object> objects, const Pose& map) {
    std::vector<Piece> pieces;
    for (const Object& object : objects) {
        const Pose pose = map * object.pose;
        const auto trim = trim_of(object, pose.rotation);
        for (const Obb& box : boxes_at(object, pose)) {
            Aabb& bounds = pieces.emplace_back(Piece{box}).bounds;
            if (trim) bounds = common_part(bounds, {trim->min + pose.position, trim->max + pose.position});
            pieces.back().thicken();
        }
    }
    return pieces;
}

std::vector<const Object*> fixed_neighbours(const World& world, const Object& object) {
    Aabb bounds;
    for (const Obb& box : occupied_boxes(object)) bounds.add(box.bounds());
    if (bounds.empty() || object.kind == Kind::character) return {};
    return world.objects_near(bounds.grown(2 * std::max(contact_gap, flush_gap)), {.fixed_only = true});
}

std::vector<Object> family_of(const World& world, ObjectId id) {
    return families_of(world, {&id, 1});
}

std::vector<Object> families_of(const World& world, std::span<const ObjectId> ids) {
    std::vector<Object> all;
    for (const ObjectId id : ids) {
        for (const ObjectId member : world.family(id)) all.push_back(world[member]);
    }
    return all;
}

Filter filter_ignoring(const World& world, std::vector<ObjectId> ignored, bool fixed_only) {
    Filter filter{.fixed_only = fixed_only};
    filter.accept = [&world, roots = std::move(ignored)](const Object& object) {
        return std::ranges::none_of(roots, [&](ObjectId root) { return world.is_within(object.id, root); });
    };
    return filter;
}

Filter room_filter(const World& world, std::vector<ObjectId> ignored) {
    Filter filter = filter_ignoring(world, std::move(ignored), true);
    filter.accept = [others = filter.accept](const Object& object) {
        return object.kind != Kind::model && others(object);
    };
    return filter;
}

ItemObstacles::ItemObstacles(const World& world, std::vector<ObjectId> ignored, bool fixed_only)
    : world_(world),
      frame_(yaw_pitch_roll(world.wall_yaw())),
      filter_(filter_ignoring(world, std::move(ignored), fixed_only)) {}

ItemObstacles ItemObstacles::passing(const World& world, Filter filter) {
    ItemObstacles obstacles(world, {});
    obstacles.filter_ = std::move(filter);
    return obstacles;
}

SolidQuery ItemObstacles::query() {
    return [this](const Obb& region) { return within(region); };
}

void ItemObstacles::add_solids(const Object& object, std::vector<Solid>& solids) {
    if (object.kind == Kind::sphere) {
        solids.emplace_back(Sphere{object.pose.position, object.size.x / 2}, owner_of(object.id));
    } else if (!is_architecture(object)) {
        std::optional<Obb> trim;
        if (const auto bounds = trim_of(object, glm::conjugate(frame_) * object.pose.rotation))
            trim = Pose{object.pose.position, frame_} * Obb::of(*bounds);
        for (const Obb& box : occupied_boxes(object)) solids.emplace_back(box, owner_of(object.id), trim);
    }
}

std::vector<Solid> ItemObstacles::within(const Obb& region) {
    std::vector<Solid> solids;
    for (const Object* object : world_.objects_near(region.bounds(), filter_)) add_solids(*object, solids);

    Filter parts = filter_;
    parts.through_gates = false;
    parts.accept = [&](const Object& object) { return is_architecture(object) && filter_.accept(object); };
    Surroundings room;
    world_.gather(region, 0, parts, room);
    solids.reserve(solids.size() + room.triangles.size());
    for (std::size_t i = 0; i < room.triangles.size(); ++i) {
        solids.emplace_back(room.triangles[i], owner_of(room.objects[i]));
    }
    return solids;
}

std::vector<ObjectId> ItemObstacles::objects_of(std::span<const std::size_t> owners) const {
    std::vector<ObjectId> ids;
    ids.reserve(owners.size());
    for (const std::size_t owner : owners) ids.push_back(by_slot_.at(owner));
    return ids;
}

std::vector<ObjectId> ItemObstacles::overlapping(std::span<const Object> objects, const Pose& move) {
    if (objects.empty()) return {};
    const Pose site{move.point(objects.front().pose.position), frame_};
    const std::vector<Piece> pieces = pieces_of(objects, inverse(site) * move);
    if (pieces.empty()) return {};
    return objects_of(overlapped_owners(pieces, vec3(0), solids_at_site(query(), site, bounds_of(pieces))));
}

std::optional<float> ItemObstacles::travel_of(std::span<const Object> objects, vec3 direction, float limit) {
    assert(!objects.empty());
    const Pose site{objects.front().pose.position, frame_};
    const std::vector<Piece> pieces = pieces_of(objects, inverse(site));
    if (pieces.empty()) return std::nullopt;
    Aabb path = bounds_of(pieces);
    path.add(bounds_of(pieces, direction * limit));
    return travel_to_rest(pieces, vec3(0), direction, limit, solids_at_site(query(), site, path));
}

Footing ItemObstacles::footing_of(std::span<const Object> objects, Side side, float gap,
                                  std::span<const Object> also) {
    assert(!objects.empty());
    const Pose site{objects.front().pose.position, frame_};
    const std::vector<Piece> pieces = pieces_of(objects, inverse(site));
    if (pieces.empty()) return {};
    const auto with_also = [&](const Obb& region) {
        std::vector<Solid> solids = within(region);
        const Aabb near = region.bounds();
        for (const Object& other : also) {
            const auto is_near = [&](const Obb& box) { return box.bounds().overlaps(near); };
            if (std::ranges::any_of(occupied_boxes(other), is_near)) add_solids(other, solids);
        }
        return solids;
    };
    Aabb region = bounds_of(pieces).grown(contact_gap);
    region.add(bounds_of(pieces, away_from(side) * -footing_depth));
    return diorama::footing_of(pieces, side, solids_at_site(with_also, site, region), gap);
}

std::size_t ItemObstacles::owner_of(ObjectId id) {
    by_slot_[id.slot] = id;
    return id.slot;
}

}  // namespace diorama
