#include "editor/collision/walls.h"

#include <algorithm>
#include <cassert>

#include "editor/collision/obstacles.h"
#include "editor/wording/in_words.h"
#include "world/fixed_portals.h"

namespace diorama {
namespace {

/// `point` is in the frame of the room's file.
bool is_on_plan(const Storey& storey, vec3 point) {
    const FloorPlan& plan = storey.plan;
    const vec2 cell = glm::floor((vec2(point.x, point.z) - plan.origin) / plan.cell_size);
    if (point.y < storey.floor_y - 0.3F || point.y > storey.ceiling_y || std::min(cell.x, cell.y) < 0 ||
        cell.x >= static_cast<float>(plan.columns) || cell.y >= static_cast<float>(plan.rows))
        return false;
    return plan.indoors[static_cast<int>(cell.y) * plan.columns + static_cast<int>(cell.x)] != 0;
}

}  // namespace

std::vector<vec3> box_centers(const Object& object) {
    std::vector<Obb> boxes = occupied_boxes(object);
    std::ranges::stable_sort(boxes, std::greater(), [](const Obb& box) {
        return box.half_size.x * box.half_size.y * box.half_size.z;
    });
    std::vector<vec3> centers;
    centers.reserve(boxes.size());
    for (const Obb& box : boxes) centers.push_back(box.pose.position);
    return centers;
}

std::string Walls::Trespass::reason(const World& world) const {
    return is_inside ? fmt::format("It would be inside {}.", in_words(world, wall))
                     : "It would be beyond a wall.";
}

Walls::Walls(const World& world, std::vector<ObjectId> ignored)
    : world_(world),
      frame_(yaw_pitch_roll(world.wall_yaw())),
      filter_(room_filter(world, std::move(ignored))) {
    filter_.through_gates = false;
}

/// In the room frame.
WallRaycast Walls::raycast() const {
    return [this](const Ray& ray, float length) -> std::optional<WallHit> {
        const Trace trace = world_.ray({frame_ * ray.origin, frame_ * ray.direction}, length, filter_);
        if (!trace.hit) return std::nullopt;
        return WallHit{trace.distance, trace.hit->normal * frame_,
                       !is_architecture(world_[trace.hit->object])};
    };
}

std::optional<Hit> Walls::first_hit(vec3 from, vec3 toward) const {
    const float distance = glm::distance(from, toward);
    if (distance < 1e-6F) return std::nullopt;
    return world_.ray({from, (toward - from) / distance}, distance, filter_).hit;
}

vec3 Walls::spawn() const {
    return world_.spawn().feet + world_up;
}

bool Walls::in_sight(vec3 from, vec3 to) const {
    return !first_hit(from, to);
}

bool Walls::separate(vec3 one, vec3 other) const {
    return is_walled_off(one * frame_, other * frame_, raycast());
}

bool Walls::shuts_in(vec3 point, vec3 open) const {
    // However small, a space that a fixed portal leads into is a room.
    const auto leads_there = [&](ObjectId id) {
        const Object& portal = world_[id];
        return partner_of(world_, portal) &&
               in_sight(portal.pose.position + portal.pose.forward() * 0.01F, point);
    };
    return is_shut_in(point * frame_, std::array{open * frame_, spawn() * frame_}, raycast()) &&
           std::ranges::none_of(world_.ids_with(Trait::portal), leads_there);
}

/// Raycasts cannot tell the inside of a room with few walls, so the survey's floor plan counts too.
bool Walls::is_sheltered(vec3 point) const {
    if (is_indoors(point * frame_, raycast())) return true;
    const Object* root = world_.room() && world_.room()->survey.ground_y ? world_.find(room_name) : nullptr;
    if (!root) return false;
    return std::ranges::any_of(world_.room()->survey.storeys, [&](const Storey& storey) {
        const auto on_plan = [&](vec3 at) { return is_on_plan(storey, root->pose.local_point(at)); };
        // A cell of the plan may reach through a thin wall, so look a little way around.
        const auto agrees = [&](vec3 way) {
            const vec3 beside = point + frame_ * way * (1.5F * storey.plan.cell_size);
            return on_plan(beside) || !in_sight(point, beside);
        };
        return on_plan(point) && agrees({1, 0, 0}) && agrees({-1, 0, 0}) && agrees({0, 0, 1}) &&
               agrees({0, 0, -1});
    });
}

std::optional<Walls::Trespass> Walls::trespass(vec3 from, vec3 to, Range range) const {
    const auto crossed = first_hit(from, to);
    if (!crossed) return std::nullopt;
    const ObjectId last = first_hit(to, from).value_or(*crossed).object;
    const bool was_indoors = is_sheltered(from);
    const bool is_indoors = is_sheltered(to);
    if (was_indoors && !is_indoors) return Trespass{last};
    if (!separate(from, to)) return std::nullopt;
    if (shuts_in(to, from)) return Trespass{last, true};
    // What has been left in a wall or outside it may come back.
    if (range == Range::any_room || (is_indoors && !was_indoors) || solid_around(from)) return std::nullopt;
    return Trespass{crossed->object};
}

std::optional<Walls::Trespass> Walls::trespass(std::span<const vec3> from, std::span<const vec3> to,
                                               Range range) const {
    assert(from.size() == to.size());
    for (std::size_t i = 0; i < to.size(); ++i) {
        if (std::ranges::any_of(to.first(i), [&](vec3 passed) { return in_sight(passed, to[i]); })) continue;
        if (const auto found = trespass(from[i], to[i], range)) return found;
    }
    return std::nullopt;
}

ObjectId Walls::solid_around(vec3 point) const {
    const auto skin = first_hit(point, spawn());
    return skin && shuts_in(point, spawn()) ? skin->object : ObjectId{};
}

bool Walls::is_outside_building(vec3 point) const {
    if (in_sight(point, spawn()) || !is_sheltered(spawn()) || is_sheltered(point)) return false;
    const auto below = first_hit(point, point - world_up * largest_room);
    return !below || is_sheltered(below->point - world_up);
}

}  // namespace diorama
