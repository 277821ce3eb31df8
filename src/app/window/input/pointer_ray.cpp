#include "app/window/input/pointer_ray.h"

#include <algorithm>

#include "core/frame_cuts.h"

namespace diorama {

Ray past_unseen(const Simulation& simulation, Ray ray, const Frame& frame) {
    constexpr int most_skins = 16;
    const World& world = simulation.stage().world;
    const Ray sight = ray;
    if (frame.cutaway) {
        const float top = frame.cutaway->storey->ceiling_y - cut_height::under_ceiling;
        if (ray.origin.y > top && ray.direction.y < -1e-3F)
            ray.origin = ray.at((top - ray.origin.y) / ray.direction.y);
    }
    const auto is_unseen = [&](const Hit& hit) {
        return std::ranges::any_of(frame.items, [&](const DrawItem& drawn) {
            if (drawn.object != hit.object) return false;
            DrawItem item = drawn;
            item.fixed =
                is_architecture(world[hit.object]) ||
                world[hit.object].kind == Kind::box;  // Furniture by a near wall can still be clicked.
            return item.faded_occluder || is_cut_away(frame, item, sight, hit.point, hit.normal);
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
