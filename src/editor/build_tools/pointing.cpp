#include "editor/build_tools/pointing.h"

#include <cmath>

namespace diorama {

std::optional<dvec2> point_on_level(const Ray& ray, double y) {
    constexpr double farthest = 200;
    if (is_from_above(ray) && ray.origin.y < y) return on_plan(ray.origin);
    const double distance = (y - ray.origin.y) / ray.direction.y;
    if (!(distance >= 0 && (distance < farthest || is_from_above(ray)))) return std::nullopt;
    return on_plan(ray.origin) + on_plan(ray.direction) * distance;
}

std::optional<Hit> surface_along(const World& world, const Ray& ray) {
    return world.ray(ray, largest_built, {.fixed_only = true, .through_gates = false}).hit;
}

const WallLine* wall_near(std::span<const WallLine> walls, vec3 point, double reach) {
    const WallLine* nearest = nullptr;
    for (const WallLine& wall : walls) {
        const double distance = wall.distance(on_plan(point)) - wall.half;
        if (distance >= reach || point.y < wall.base - 0.05 || point.y > wall.top + joint_gap) continue;
        reach = distance;
        nearest = &wall;
    }
    return nearest;
}

double on_grid(double value, double step) {
    step = step > 0.001 ? tidied(step) : 0.001;
    return std::round(value / step) * step;
}

dvec2 on_grid(dvec2 point, double step, float yaw) {
    const dvec2 across(std::cos(double{yaw}), -std::sin(double{yaw}));
    return tidied(across * on_grid(glm::dot(point, across), step) +
                  right_of(across) * on_grid(cross_of(across, point), step));
}

dvec2 snapped_direction(dvec2 offset, float yaw) {
    double degrees = glm::degrees(std::atan2(offset.y, offset.x) + yaw);
    const double square = on_grid(degrees, 90);
    const double diagonal = on_grid(degrees, 45);
    const double aside = glm::length(offset) * glm::radians(std::abs(degrees - square));
    if (std::abs(degrees - square) < 8 || aside < 0.12) {
        degrees = square;
    } else {
        degrees = std::abs(degrees - diagonal) < 4 ? diagonal : std::round(degrees);
    }
    const double angle = glm::radians(degrees) - yaw;
    return {std::cos(angle), std::sin(angle)};
}

}  // namespace diorama
