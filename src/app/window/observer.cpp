#include "app/window/observer.h"

#include <algorithm>

#include "ui/window_state.h"

namespace diorama {
namespace {

bool is_indoors(const FloorPlan& plan, vec3 point) {
    const vec2 cell = glm::floor((vec2(point.x, point.z) - plan.origin) / plan.cell_size);
    if (cell.x < 0 || cell.y < 0 || cell.x >= static_cast<float>(plan.columns) ||
        cell.y >= static_cast<float>(plan.rows)) {
        return false;
    }
    return plan.indoors[static_cast<std::size_t>(cell.y) * plan.columns + static_cast<std::size_t>(cell.x)] !=
           0;
}

/// Whether there is no floor for some way from a point toward the viewer: an inner wall has some.
bool is_in_near_wall(const Storey& storey, vec3 point, vec3 view_direction) {
    constexpr float kept_height = 0.3F;
    const vec3 back(-view_direction.x, 0, -view_direction.z);
    if (point.y < storey.floor_y + kept_height || glm::length(back) < 0.1F) return false;
    const auto has_floor = [&](float distance) {
        return is_indoors(storey.plan, point + glm::normalize(back) * distance);
    };
    return !has_floor(0.25F) && !has_floor(0.5F) && !has_floor(0.8F);
}

/// In the room frame.
Aabb storey_bounds(const Room& room, const Storey& storey) {
    const Pose frame{vec3(0), yaw_pitch_roll(room.survey.wall_yaw)};
    const FloorPlan& plan = storey.plan;
    Aabb bounds;
    for (int cell = 0; cell < std::ssize(plan.indoors); ++cell) {
        if (plan.indoors[cell] == 0) continue;
        const vec2 at = plan.origin +
                        (vec2(glm::ivec2(cell % plan.columns, cell / plan.columns)) + 0.5F) * plan.cell_size;
        for (const float y : {storey.floor_y, storey.ceiling_y})
            bounds.add(frame.local_point({at.x, y, at.y}));
    }
    return bounds;
}

}  // namespace

Lens observer_lens(const OrbitCamera& view, float aspect) {
    return {.fov_degrees = 45,
            .near_distance = std::max(0.05F, view.distance / 100),
            .far_distance = std::max(300.0F, view.distance * 10),
            .aspect = aspect};
}

OrbitCamera home_view(const Simulation& simulation, float aspect) {
    const World& world = simulation.stage().world;
    Aabb bounds;
    if (const Room* room = world.room()) {
        bounds = storey_bounds(*room, room->survey.storeys[shown_storey(simulation, *room)]);
    }
    const Pose frame{vec3(0), yaw_pitch_roll(world.wall_yaw())};
    if (bounds.empty()) {
        bounds = Aabb::around(frame.local_point(simulation.stage().camera.now.pose.position), vec3(2));
        for (const Object* object : world.objects()) {
            if (const auto box = object->box()) bounds.add((inverse(frame) * *box).bounds());
        }
    }
    return framing(frame * Obb::of(bounds.grown(0.6F)), observer_lens({}, aspect),
                   world.wall_yaw() + glm::radians(28.0F), glm::radians(-50.0F));
}

Ray past_unseen(const Simulation& simulation, Ray ray, const Frame& frame) {
    constexpr int most_skins = 16;
    const World& world = simulation.stage().world;
    const Storey* storey = frame.cutaway ? frame.cutaway->storey.get() : nullptr;
    if (storey != nullptr) {
        const float top = storey->ceiling_y - 0.06F;
        if (ray.origin.y > top && ray.direction.y < -1e-3F)
            ray.origin = ray.at((top - ray.origin.y) / ray.direction.y);
    }
    const auto is_unseen = [&](const Hit& hit) {
        if (storey != nullptr && world[hit.object].kind == Kind::part &&
            is_in_near_wall(*storey, hit.point, ray.direction)) {
            return true;
        }
        const Hero& hero = simulation.hero();
        if (!hero.present() || glm::dot(hero.center() - hit.point, ray.direction) < 0) return false;
        return std::any_of(frame.items.begin(), frame.items.end(), [&](const DrawItem& item) {
            return item.object == hit.object && (item.opacity < 1 || (frame.hole && item.cut_by_hole &&
                                                                      hit.point.y > frame.hole->floor_y));
        });
    };
    for (int skin = 0; skin < most_skins; ++skin) {
        const Trace trace = world.ray(ray, largest_room, {.through_gates = false});
        if (!trace.hit || !is_unseen(*trace.hit)) break;
        ray.origin = ray.at(trace.distance + 0.002F);
    }
    return ray;
}

}  // namespace diorama
