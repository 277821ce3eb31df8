// Fits a portal onto any mesh: it slides, shrinks, settles onto the floor, and stands proud of trim.
//
// Triangles are in the world, with any winding. A size is a whole width and height, in metres.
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
    float trim = 0.03F;       ///< How far skirting and bumps may stand out of it.
    float clearance = 0.1F;   ///< Anything else must be this far in front of it.
    float settle = 0.6F;      ///< A lower edge this near a floor drops onto it.
};

struct PortalShot {
    Pose frame;  ///< At the point that was shot, on the surface's plane; +Z out of it, +Y the portal's up.
    float roughness = 0;
};

struct SiteTriangle {
    Triangle triangle;
    bool takes_portals = true;
};

/// The surface around one shot, as obstacles in its plane.
class PortalSite {
public:
    /// Holds every triangle that matters to a portal of up to `size`.
    static Obb region(const PortalShot& shot, const FitSettings& settings, vec2 size);

    /// `other` is the portal that this one must not overlap.
    PortalSite(const PortalShot& shot, const FitSettings& settings, vec2 size,
               std::span<const SiteTriangle> triangles, const std::optional<Opening>& other);

    /// At the nearest place to the shot, or on the floor below that, which `probe` finds. Its size is
    /// `wanted` if that fits and holds the point that was shot; else, to a millimetre, the most that does.
    std::optional<Opening> fit(vec2 wanted, vec2 least, const SurfaceProbe& probe) const;

private:
    struct Place {
        vec2 center{0};
        bool hangs = false;  ///< Something keeps it off the floor that it should stand on.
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
