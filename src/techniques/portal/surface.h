// Fits a plane to the surface around a hit point, and chooses which way is up for a portal on that surface.
//
// The hit triangle alone is unreliable: it may be one facet of a scan, or the face of a skirting board.
//
// Everything is in world space, in metres, with +Y up. Normals have unit length.
//
//     const SurfacePlane plane = surface_plane(hit, 0.03F, probe);
//     const vec3 up = up_axes(plane.base.normal, ray.direction, std::nullopt, 0).front();
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "techniques/geometry/shapes.h"

namespace diorama {

/// A raycast against static geometry, with a maximum length.
using SurfaceProbe = std::function<std::optional<SurfacePoint>(const Ray&, float)>;

struct SurfacePlane {
    SurfacePoint base;    ///< The hit point projected onto the plane, with the plane's normal.
    float roughness = 0;  ///< How far the surface dips behind the plane.
};

/// Fits the plane. Details up to `trim` thick are ignored in favour of the wall behind them. A flat surface
/// keeps its exact normal.
SurfacePlane surface_plane(const SurfacePoint& hit, float trim, const SurfaceProbe& probe);

/// Whether a surface is within 10° of vertical. A portal on such a surface is always upright.
bool is_wall(vec3 normal);

/// Candidate up axes for a portal, best first. On a wall, the portal is upright. On other surfaces it follows
/// `asked`, if given. Otherwise it points uphill on a slope, and on a floor or ceiling it follows the room's
/// axes (`wall_yaw`), starting with the one closer to the shot's direction.
std::vector<vec3> up_axes(vec3 normal, vec3 shot_direction, std::optional<vec3> asked, float wall_yaw);

}  // namespace diorama
