#include "sim/audit/hero_in_sight.h"

#include <algorithm>

#include "techniques/camera/occlusion.h"

namespace diorama {
namespace {

float fraction_on_screen(const Camera& camera, const Capsule& body) {
    const auto points = sight_points(body, camera.pose.position);
    const auto shown = std::ranges::count_if(points, [&](vec3 point) { return is_on_screen(camera, point); });
    return static_cast<float>(shown) / static_cast<float>(points.size());
}

/// From the same eye, with the body filling the picture, so that a small one is enough and most of the room
/// need not be drawn.
Camera close_up(const Camera& camera, const Capsule& body) {
    const vec3 toward = body.center() - camera.pose.position;
    const float distance = std::max(glm::length(toward), 0.01F);
    const float radius = glm::distance(body.a, body.center()) + 1.3F * body.radius;
    return {{camera.pose.position, looking_along(toward + camera.pose.forward() * 1e-4F)},
            {.fov_degrees = glm::degrees(2 * std::asin(std::min(radius / distance, 0.9F))),
             .near_distance = camera.lens.near_distance,
             .far_distance = camera.lens.near_distance + distance + radius,
             .aspect = 1}};
}

}  // namespace

Result<float> hero_in_sight(const Simulation& simulation) {
    constexpr glm::ivec2 picture_size{64, 64};
    const Camera& camera = simulation.stage().camera.now;
    const Capsule body = simulation.hero().body();
    const ObjectId hero = simulation.hero().id();

    Frame frame = simulation.frame({});
    frame.views = simulation.stage().world.views(close_up(camera, body));
    const auto coverage = simulation.pictures().coverage(frame, {&hero, 1}, picture_size);
    if (!coverage) return coverage.error();
    return coverage->unoccluded * fraction_on_screen(camera, body);
}

}  // namespace diorama
