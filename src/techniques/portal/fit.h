// Places a shot portal on any mesh. The portal slides clear of edges and obstacles, shrinks if it must, drops
// onto a nearby floor, and is raised off the wall to clear trim such as skirting boards.
//
// Triangles are in world space, with any winding. Sizes are full width and height, in metres.
//
//     const std::vector<SiteTriangle> nearby = triangles_in(PortalSite::region(shot, settings, size));
//     const auto opening = PortalSite(shot, settings, size, nearby, other).fit(size, least, probe);
#pragma once

#include <span>

#include "techniques/portal/free_place.h"
#include "techniques/portal/gate.h"
#include "techniques/portal/surface.h"

namespace diorama {

/// In metres.
struct FitSettings {
    float flatness = 0.012F;  ///< How far the surface may dip behind its plane.
    float trim = 0.03F;       ///< How far skirting and bumps may stick out of the plane.
    float clearance = 0.1F;   ///< Any other geometry must be at least this far in front of the plane.
    float settle = 0.6F;  ///< If the portal's lower edge is this close to a floor, it drops onto the floor.
};

struct PortalShot {
    Pose frame;  ///< At the hit point, on the surface's plane. +Z is the normal and +Y is the portal's up.
    float roughness = 0;
};

struct SiteTriangle {
    Triangle triangle;
    bool takes_portals = true;
};

/// The surface around one shot, converted to 2D obstacles in its plane.
class PortalSite {
public:
    /// The region from which to collect triangles for a portal of up to `size`.
    static Obb region(const PortalShot& shot, const FitSettings& settings, vec2 size);

    /// `other` is the portal that this one must not overlap.
    PortalSite(const PortalShot& shot, const FitSettings& settings, vec2 size,
               std::span<const SiteTriangle> triangles, const std::optional<Opening>& other);

    /// Fits the portal as close to the shot as possible, or on the floor below, which `probe` finds. The size
    /// is `wanted` if that fits and covers the hit point. Otherwise it is the largest size that does, to a
    /// millimetre. Returns nothing if even `least` does not fit.
    std::optional<Opening> fit(vec2 wanted, vec2 least, const SurfaceProbe& probe) const;

private:
    struct Place {
        vec2 center{0};
        bool hangs = false;  ///< An obstacle keeps the portal off the floor that it should stand on.
    };

    std::optional<vec2> slide(vec2 size) const;
    std::optional<vec2> largest_size(vec2 wanted, vec2 least) const;
    Place settle(vec2 center, vec2 half_size, const SurfaceProbe& probe) const;
    float highest_under(const Rect& rect) const;

    PortalShot shot_;
    FitSettings settings_;
    PolygonList surface_;  ///< In the shot's frame, as are the obstacles.
    std::vector<Polygon> obstacles_;
};

}  // namespace diorama
