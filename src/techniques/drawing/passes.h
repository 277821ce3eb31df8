// The sequence of stencil passes that draws portals and fades, described as data.
//
// The stencil buffer holds each pixel's recursion depth. Each view draws its opaque objects, then the views
// inside it, and last its transparent objects, which therefore blend over the openings. First clear depth to
// the far plane and the stencil to 0.
//
// Three kinds of pass are placeholders for another list of passes. draw_list.h expands them all in advance. A
// renderer that culls hidden portals while drawing can expand them itself:
//
//     for (const Pass& pass : view_passes(view.depth, view.scissor))
//         pass.content == PassContent::openings ? walk_openings(view) : draw(pass, view);
#pragma once

#include "techniques/drawing/cut_uniforms.h"

namespace diorama {

enum class PassContent {
    solids,    ///< Objects that are not faded, without the soft edge of the cut-out.
    outlined,  ///< Opaque objects that get a silhouette, drawn after everything that may hide them.
    fringes,   ///< The soft edge of the cut-out, and glass.
    faded,     ///< Objects whose opacity is below 1.
    sky,       ///< A full-screen triangle at the far plane.
    wipe,      ///< A full-screen triangle at the far plane, to reset depth only.
    face,      ///< A portal's quad, drawn to depth or stencil only.
    shut,      ///< The quad of a portal that has no view, filled with colour.
    rim,       ///< Effects that are blended over a portal's quad.
    collar,    ///< The sides from a raised portal's edge back to its wall.

    openings,     ///< Placeholder for `opening_passes`, once for each visible portal.
    inner_view,   ///< Placeholder for the `view_passes` of the view through this portal.
    transparent,  ///< Placeholder for `transparent_passes`.
};

struct Pass {
    PassContent content = PassContent::solids;
    ScreenRect scissor;
    int stencil = 0;          ///< Stencil reference. The pass draws where the stencil equals it.
    int stencil_change = 0;   ///< -1, 0 or 1: added to the stencil where the stencil and depth tests pass.
    bool tests_depth = true;  ///< If true, the depth test is less-or-equal; if false, it always passes.
    bool writes_depth = true;
    bool writes_color = true;
    bool blends = false;                      ///< Standard alpha blending.
    AlphaTest alpha_test = AlphaTest::solid;  ///< Applies to passes that draw objects.
};

/// The passes of a view that is `depth` gates deep. Repeat `face` and `collar` for every portal in it.
std::array<Pass, 7> view_passes(int depth, const ScreenRect& scissor);
/// The passes of one portal in a view that is `depth` gates deep. `inner` is the scissor of the view through
/// the portal, if there is one.
SmallVector<Pass, 5> opening_passes(int depth, const ScreenRect& scissor,
                                    const std::optional<ScreenRect>& inner);
/// Three passes: the fringes, a depth pre-pass of faded objects, and their colour. The pre-pass makes only
/// the nearest surface show. If your renderer sorts transparent draws, run all three for each draw.
std::array<Pass, 3> transparent_passes(int depth, const ScreenRect& scissor);

/// Adjusts the view `child` for drawing. `drawn_parent` is the camera that `parent` was drawn with. The view
/// moves by a fraction of a millimetre, so that neither the exit's wall nor a crack in the floor shows.
View drawn_view(const View& child, const View& parent, const Camera& drawn_parent);

/// The lower left pixel and the size of a rectangle, rounded outward.
std::array<glm::ivec2, 2> pixels_of(const ScreenRect& area, glm::ivec2 picture_size);
ScreenRect on_whole_pixels(const ScreenRect& area, glm::ivec2 picture_size);

}  // namespace diorama
