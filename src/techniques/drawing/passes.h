// The order of the stencil passes that draw portals and fades, as data.
//
// The stencil holds each pixel's depth of recursion. A view draws what is solid, then each view that shows in
// it, and last what is transparent, which therefore blends over the openings. Clear depth to the far plane
// and the stencil to 0 first.
//
// Three of the passes stand for another list. draw_list.h unfolds them all in advance. A renderer that finds
// hidden portals as it draws unfolds them as it goes:
//
//     for (const Pass& pass : view_passes(view.depth, view.scissor))
//         pass.content == PassContent::openings ? walk_openings(view) : draw(pass, view);
#pragma once

#include "techniques/drawing/cut_uniforms.h"

namespace diorama {

enum class PassContent {
    solids,    ///< Things that are not faded, but for the soft edge of the cut-out.
    outlined,  ///< Solids that you give a silhouette: after all that may hide them.
    fringes,   ///< That soft edge, and glass.
    faded,     ///< Things whose opacity is under 1.
    sky,       ///< The whole picture, at the far plane.
    wipe,      ///< The same shape, for its depth alone.
    face,      ///< A portal's face, for its depth or its stencil alone.
    shut,      ///< The face of a portal that has no view, filled in.
    rim,       ///< Whatever is blended over a face.
    collar,    ///< From the edge of a portal back to its wall.

    openings,     ///< `opening_passes`, for each portal that shows.
    inner_view,   ///< `view_passes`, for the view through this portal.
    transparent,  ///< `transparent_passes`.
};

struct Pass {
    PassContent content = PassContent::solids;
    ScreenRect scissor;
    int stencil = 0;          ///< It draws where the stencil equals this,
    int stencil_change = 0;   ///< and adds -1, 0 or 1 to it where the depth test passes too.
    bool tests_depth = true;  ///< Less or equal; else the test always passes.
    bool writes_depth = true;
    bool writes_color = true;
    bool blends = false;                      ///< By alpha, over what is there.
    AlphaTest alpha_test = AlphaTest::solid;  ///< For things.
};

/// Of a view that is `depth` gates deep. Its `face` and `collar` passes are for every portal in it.
std::array<Pass, 7> view_passes(int depth, const ScreenRect& scissor);
/// Of one portal in that view. `inner` is the scissor of the view through it, if it has one.
SmallVector<Pass, 5> opening_passes(int depth, const ScreenRect& scissor,
                                    const std::optional<ScreenRect>& inner);
/// Fringes; the depth of what is faded; and its colour, so that only its nearest surface shows. A renderer
/// that sorts its transparent draws walks these for each.
std::array<Pass, 3> transparent_passes(int depth, const ScreenRect& scissor);

/// The view `child` as it is to be drawn, in a `parent` that has been drawn as `drawn_parent`. It is moved by
/// a fraction of a millimetre, so that neither the exit's wall nor a crack in the floor shows.
View drawn_view(const View& child, const View& parent, const Camera& drawn_parent);

/// The lower left pixel and the size of a rectangle, rounded outward.
std::array<glm::ivec2, 2> pixels_of(const ScreenRect& area, glm::ivec2 picture_size);
ScreenRect on_whole_pixels(const ScreenRect& area, glm::ivec2 picture_size);

}  // namespace diorama
