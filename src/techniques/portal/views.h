// What a camera sees through gates: a tree of views, each narrowed to its opening.
//
// Cameras and clip planes are in the world. Screen positions run from -1 to 1, with +Y up.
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
    int parent = -1;  ///< The view that this one is seen in; -1 for the camera's own.
    int gate = -1;    ///< The gate whose entry, drawn in the parent, frames this view.
    int depth = 0;
    Camera camera;              ///< The parent's camera, taken through the gate.
    std::optional<Plane> clip;  ///< The exit's plane: only what is in front of it shows.
    ScreenRect scissor;         ///< Holds every pixel of this view.
    float scale = 1;            ///< Of the gates on the way. The lens's lengths are multiplied by it.
};

inline constexpr std::size_t max_views = 128;

/// Depth first, with the camera's own view at index 0. Gates are not tested for occlusion.
/// A view whose scissor is thinner than `min_size` (a pixel, say) is left out, as are the deepest past
/// `max_views`. An eye that lies in an opening is moved a tenth of a millimetre to its front.
std::vector<View> find_views(const Camera& camera, std::span<const Gate> gates, int max_depth,
                             vec2 min_size = vec2(0));
/// The same into `views`, whose memory is used again.
void find_views(const Camera& camera, std::span<const Gate> gates, int max_depth, vec2 min_size,
                std::vector<View>& views);

/// How far from a plane a point near `near_point` must be for rounding not to put it on the other side.
float plane_margin(vec3 near_point);
/// Whether the camera is on the side from which the opening shows.
bool faces(const Opening& opening, const Camera& camera);
/// In the camera's frame, facing inward: the four sides of what shows in `rect`.
std::array<Plane, 4> side_planes(const Lens& lens, const ScreenRect& rect);
/// The part of a polygon that shows in `rect`, in the camera's frame. The near plane cuts nothing, since an
/// opening has to show right up to the eye.
Polygon clip_to_sight(const Polygon& polygon, const Camera& camera, const ScreenRect& rect);
/// The rectangle around a result of `clip_to_sight`.
ScreenRect screen_rect(const Polygon& seen, const Lens& lens, const ScreenRect& within);

}  // namespace diorama
