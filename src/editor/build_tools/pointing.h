// What the pointer's ray means to the tools that build.
#pragma once

#include "editor/building/wall_lines.h"

namespace diorama {

/// Where the ray meets the level plane at this height. One that is `is_from_above` may start under it.
std::optional<dvec2> point_on_level(const Ray& ray, double y);
/// As in the plan view, where it starts just under the ceiling, and so perhaps inside a wall.
inline bool is_from_above(const Ray& ray) {
    return ray.direction.y < -0.999F;
}
/// The first fixed surface, with portals closed.
std::optional<Hit> surface_along(const World& world, const Ray& ray);
/// The nearest wall that reaches this point's height and has a face within `reach` of it.
const WallLine* wall_near(std::span<const WallLine> walls, vec3 point, double reach);

/// A `step` of 0 is no grid, which still rounds to a millimetre.
double on_grid(double value, double step);
dvec2 on_grid(dvec2 point, double step, float yaw);
/// To whole degrees of the room frame, and to a right angle or half of one that is near.
dvec2 snapped_direction(dvec2 offset, float yaw);

}  // namespace diorama
