// The world's surfaces as techniques/portal/fit.h takes them, for shot and for fixed portals.
#pragma once

#include "techniques/portal/fit.h"
#include "world/world.h"

namespace diorama {

/// All that a portal can lie on, or be kept off by.
inline Filter fixed_surfaces() {
    return {.fixed_only = true, .through_gates = false};
}

SurfaceProbe surface_probe(const World& world);

/// What lies around a shot. All of a portal's surface has to move as one, so `moves_along` says which
/// triangles may be part of it. `taken` are the openings that it must not overlap.
std::vector<SiteTriangle> site_triangles(
    const World& world, const PortalShot& shot, const FitSettings& settings, vec2 size,
    std::span<const Opening> taken, const std::function<bool(const Object&, const Triangle&)>& moves_along);

}  // namespace diorama
