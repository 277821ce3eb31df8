// Supplies the world's surfaces to techniques/portal/fit.h, for both shot and fixed portals.
#pragma once

#include "techniques/portal/fit.h"
#include "world/world.h"

namespace diorama {

/// Selects everything that can carry or obstruct a portal.
inline Filter fixed_surfaces() {
    return {.fixed_only = true, .through_gates = false};
}

SurfaceProbe surface_probe(const World& world);

/// The triangles around a shot. A portal's whole surface must move as one, so `moves_along` says which
/// triangles may be part of it. The portal must not overlap the openings in `taken`.
std::vector<SiteTriangle> site_triangles(
    const World& world, const PortalShot& shot, const FitSettings& settings, vec2 size,
    std::span<const Opening> taken, const std::function<bool(const Object&, const Triangle&)>& moves_along);

}  // namespace diorama
