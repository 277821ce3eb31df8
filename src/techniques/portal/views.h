// Finds the views for recursive portal rendering: a tree of virtual cameras, each limited to its opening.
//
// Cameras and clip planes are in world space. Screen positions run from -1 to 1, with +Y up.
//
//     for (const View& view : find_views(camera, gates, 6)) draw(view.camera, view.clip, view.scissor);
#pragma once

#include <vector>

#include "techniques/geometry/camera.h"
#include "techniques/geometry/polygon.h"
#include "techniques/portal/gate.h"

namespace diorama {

/// In normalised device coordinates.
struct ScreenRect {
    vec2 min{-1};
    vec2 max{1};

    bool empty() const { return min.x >= max.x || min.y >= max.y; }
};

struct View {
    int parent = -1;  ///< Index of the view that contains this one, or -1 for the main view.
    int gate = -1;    ///< Index of the gate through which the parent sees this view.
    int depth = 0;
    Camera camera;              ///< The parent's camera, transformed through the gate.
    std::optional<Plane> clip;  ///< The exit's plane. Draw only what is in front of it.
    ScreenRect scissor;         ///< Holds every pixel of this view.
    float scale = 1;            ///< The combined scale of the gates on the way, already applied to the lens.
};

inline constexpr std::size_t max_views = 128;

/// Returns the views in depth-first order, with the main view at index 0. Gates are not tested for occlusion.
/// A view is skipped if its scissor is thinner than `min_size` (one pixel, for example). Beyond `max_views`,
/// the deepest views are dropped. An eye that lies in an opening is moved about 0.1 mm to its front.
std::vector<View> find_views(const Camera& camera, std::span<const Gate> gates, int max_depth,
                             vec2 min_size = vec2(0));
/// Like the overload above, but reuses the memory of `views`.
void find_views(const Camera& camera, std::span<const Gate> gates, int max_depth, vec2 min_size,
                std::vector<View>& views);

/// A distance from a plane that is safe against rounding error, for points around `near_point`.
float plane_margin(vec3 near_point);
/// Whether the camera sees the front of the opening.
bool faces(const Opening& opening, const Camera& camera);
/// The four side planes of the frustum through `rect`, in view space, facing inward.
std::array<Plane, 4> side_planes(const Lens& lens, const ScreenRect& rect);
/// Clips a world-space polygon to the frustum through `rect`, and returns it in view space. The near plane is
/// not applied, because an opening must stay visible right up to the eye.
Polygon clip_to_sight(const Polygon& polygon, const Camera& camera, const ScreenRect& rect);
/// The screen bounds of a result of `clip_to_sight`, limited to `within`.
ScreenRect screen_rect(const Polygon& seen, const Lens& lens, const ScreenRect& within);

}  // namespace diorama
