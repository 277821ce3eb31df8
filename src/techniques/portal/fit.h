// Fits a portal onto any mesh: it slides, shrinks, settles onto the floor, and stands proud of trim.
//
//     const PortalSite site(shot, settings, size, triangles_in(PortalSite::region(shot, settings, size)),
//     other); if (const auto largest = site.largest_size(size, least)) opening = site.place(*largest, probe);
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

    /// `wanted` if that fits and holds the point that was shot; else, to a millimetre, the most that does.
    std::optional<vec2> largest_size(vec2 wanted, vec2 least) const;
    /// The nearest place to the shot, or the one on the floor below it. `probe` finds that floor.
    std::optional<Opening> place(vec2 size, const SurfaceProbe& probe) const;

private:
    std::optional<vec2> slide(vec2 size) const;
    vec2 settle(vec2 center, vec2 half_size, const SurfaceProbe& probe) const;
    float highest_under(const Rect& rect) const;

    PortalShot shot_;
    FitSettings settings_;
    std::vector<Polygon> surface_;  ///< In the shot's frame, as are the obstacles.
    std::vector<Polygon> obstacles_;
};

}  // namespace diorama
