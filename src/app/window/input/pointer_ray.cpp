#include "app/window/input/pointer_ray.h"

#include <algorithm>

#include "render/cutaway/cut_heights.h"
#include "sim/indoors.h"

namespace diorama {
namespace {

/// Whether there is no floor for some way from a point toward the viewer: an inner wall has some.
bool is_in_near_wall(const Storey& storey, vec3 point, vec3 view_direction) {
    const vec3 back(-view_direction.x, 0, -view_direction.z);
    if (point.y < storey.floor_y + cut_height::stub || glm::length(back) < 0.1F) return false;
    const auto has_floor = [&](float distance) {
        return is_indoors(storey.plan, point + glm::normalize(back) * distance);
    };
    return !has_floor(0.25F) && !has_floor(0.5F) && !has_floor(0.8F);
}

/// As shaders/cuts.glsl has it: what faces upward above head height, such as the slope over an attic.
bool is_in_roof(const Storey& storey, const Hit& hit) {
    return hit.point.y > storey.floor_y + cut_height::head && hit.normal.y > 0.25F;
}

/// Whether a ray from the eye passes where the hole takes away more than it leaves.
bool passes_through(const Ray& ray, const Hole& hole) {
    const vec3 offset = hole.center - ray.origin;
    const float along = glm::dot(offset, ray.direction);
    const float aside = glm::length(glm::cross(offset, ray.direction));
    return aside * glm::length(offset) < along * hole.radius * (1 - hole.softness / 2);
}

}  // namespace

Ray past_unseen(const Simulation& simulation, Ray ray, const Frame& frame) {
    constexpr int most_skins = 16;
    const World& world = simulation.stage().world;
    const Storey* storey = frame.cutaway ? frame.cutaway->storey.get() : nullptr;
    if (storey != nullptr) {
        const float top = storey->ceiling_y - cut_height::under_ceiling;
        if (ray.origin.y > top && ray.direction.y < -1e-3F)
            ray.origin = ray.at((top - ray.origin.y) / ray.direction.y);
    }
    const bool in_hole = frame.hole && passes_through(ray, *frame.hole);
    const auto is_unseen = [&](const Hit& hit) {
        if (storey != nullptr && world[hit.object].kind == Kind::part &&
            (is_in_near_wall(*storey, hit.point, ray.direction) || is_in_roof(*storey, hit))) {
            return true;
        }
        const Hero& hero = simulation.hero();
        if (!hero.present() || glm::dot(hero.center() - hit.point, ray.direction) < 0) return false;
        return std::any_of(frame.items.begin(), frame.items.end(), [&](const DrawItem& item) {
            return item.object == hit.object &&
                   (item.opacity < 1 || (in_hole && item.cut_by_hole && hit.point.y > frame.hole->floor_y));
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
