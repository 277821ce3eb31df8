// Raycasts and snapping that turn the pointer's ray into positions for the building tools.
#pragma once

#include "editor/building/wall_lines.h"

namespace diorama {

/// Where the ray hits the horizontal plane at height `y`. A ray that `is_from_above` may start below the
/// plane.
std::optional<dvec2> point_on_level(const Ray& ray, double y);
/// Whether the ray points straight down, as in the plan view. Such a ray starts just under the ceiling, so it
/// may start inside a wall.
inline bool is_from_above(const Ray& ray) {
    return ray.direction.y < -0.999F;
}
/// The first fixed surface that the ray hits, ignoring portals.
std::optional<Hit> surface_along(const World& world, const Ray& ray);
/// The nearest wall that reaches this point's height and has a face within `reach` of it.
const WallLine* wall_near(std::span<const WallLine> walls, vec3 point, double reach);

/// Snaps to a grid. A `step` of 0 means no grid, but the value is still rounded to a millimetre.
double on_grid(double value, double step);
dvec2 on_grid(dvec2 point, double step, float yaw);
/// The direction of `offset`, snapped to whole degrees in the room frame, or to a nearby multiple of 45°.
dvec2 snapped_direction(dvec2 offset, float yaw);

}  // namespace diorama
