// A view as OpenGL needs it: matrices, a scissor in pixels, and planes to cull by.
#pragma once

#include <cstdint>

#include "core/frame.h"
#include "render/render_target.h"
#include "techniques/drawing/passes.h"

namespace diorama {

inline constexpr ScreenRect no_rect{vec2(1), vec2(-1)};

/// The bounding rectangle of both.
inline ScreenRect joined(const ScreenRect& a, const ScreenRect& b) {
    if (a.empty() || b.empty()) return a.empty() ? b : a;
    return {glm::min(a.min, b.min), glm::max(a.max, b.max)};
}

/// The intersection of two rectangles. Empty if they do not meet.
inline ScreenRect overlap_of(const ScreenRect& a, const ScreenRect& b) {
    return {glm::max(a.min, b.min), glm::min(a.max, b.max)};
}

/// A bit for each of `SunBeams::lights`.
using BeamSet = std::uint32_t;

inline bool has_beam(BeamSet beams, std::size_t index) {
    return ((beams >> index) & 1U) != 0;
}

struct ViewSetup {
    Camera camera;
    std::optional<Plane> clip;
    std::optional<Plane> far_clip;  ///< For a sunbeam between two gates. A cutaway's plane replaces it.
    ScreenRect rect;                ///< Aligned to whole pixels.
    ivec2 picture_size{1};
    int depth = 0;  ///< The portal recursion depth, and the stencil value of the view's pixels.
    std::array<Plane, 6> frustum;
    float scale = 1;      ///< As in `View`.
    BeamSet beams = 0;    ///< The sunbeams that may be visible.
    BeamSet patches = 0;  ///< The subset of `beams` whose patches may be visible.

    static ViewSetup of(const Camera& camera, ivec2 picture_size, const ScreenRect& rect = {});
    /// The setup for the portal view `child`, which appears in `child_rect` of this view.
    ViewSetup through(const View& own, const View& child, const ScreenRect& child_rect) const;
    View as_view() const {
        return {.depth = depth, .camera = camera, .clip = clip, .scissor = rect, .scale = scale};
    }

    /// From eye-relative world positions to clip space. Camera-relative rendering keeps precision far from
    /// the origin.
    mat4 clip_from_eye_offset() const;
    bool may_see(const Obb& box) const;
    /// From the eye to the nearest point of the box.
    float distance_to(const Obb& box) const;
    /// The size of one pixel in metres, at this distance from the eye.
    float pixel_size_at(float distance) const {
        return 2 * camera.lens.half_size_at(distance).y / picture_size.y;
    }
    /// The screen rectangle around the part of the box that this view shows.
    ScreenRect rect_around(const Obb& box) const;
    /// The lower left pixel and the size of a rectangle, rounded outward.
    std::array<ivec2, 2> pixels_of(const ScreenRect& area) const;
    ScreenRect on_whole_pixels(const ScreenRect& area) const;
    void scissor_to(const ScreenRect& area) const;
};

}  // namespace diorama
