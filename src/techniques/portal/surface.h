// The plane of the surface around a point, and the way that a portal stands on it.
//
// The triangle that a shot hits says little: it may be a facet of a scan, or the face of a skirting board.
//
// All is in the world, in metres, with +Y up. Normals have unit length.
//
//     const SurfacePlane plane = surface_plane(hit, 0.03F, probe);
//     const vec3 up = up_axes(plane.base.normal, ray.direction, std::nullopt, 0).front();
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "techniques/geometry/shapes.h"

namespace diorama {

/// The first fixed surface along a ray, within a length.
using SurfaceProbe = std::function<std::optional<SurfacePoint>(const Ray&, float)>;

struct SurfacePlane {
    SurfacePoint base;    ///< On the plane, over or under the point that was hit.
    float roughness = 0;  ///< How far the surface dips behind the plane.
};

/// Looks through trim that is up to `trim` thick to the wall behind it. A flat surface keeps its exact
/// normal.
SurfacePlane surface_plane(const SurfacePoint& hit, float trim, const SurfaceProbe& probe);

/// Whether a portal with this normal stands upright, whatever it is asked.
bool is_wall(vec3 normal);

/// The up axes to try, best first. On a wall it is upright. Elsewhere it is along `asked`; with none, uphill
/// on a slope, and on a floor or ceiling along the room frame's axes, the one nearer the shot first.
std::vector<vec3> up_axes(vec3 normal, vec3 shot_direction, std::optional<vec3> asked, float wall_yaw);

}  // namespace diorama
