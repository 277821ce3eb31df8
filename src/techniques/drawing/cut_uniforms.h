// Fills the two vec4 array uniforms of shaders/cuts.glsl. That file documents their layout.
//
//     glUniform4fv(u_cut_view, 27, &view_cut_uniforms(cone)[0].x);
//     glUniform4fv(u_cut_item, 6, &item_cut_uniforms(planes, box, {.opacity = 0.5F}, AlphaTest::all)[0].x);
#pragma once

#include "techniques/drawing/hole_cone.h"

namespace diorama {

using ViewCutUniforms = std::array<vec4, 9 + 6 * most_fourth_walls>;
using ItemCutUniforms = std::array<vec4, 6>;

/// How the camera fades and cuts one object.
struct Fading {
    float opacity = 1;
    float cut_by_hole = 0;  ///< How strongly the hole cuts the object, from 0 to 1.
    bool cut_by_fourth_walls = false;
};

/// Which fragments a pass draws, by their alpha from the texture and the cut-out: opaque ones, those with at
/// least half alpha, partly transparent ones, or all that are visible.
enum class AlphaTest { solid, mostly_solid, see_through, all };

ViewCutUniforms view_cut_uniforms(const HoleCone& cone);
/// Takes up to four clip `planes`. A plane that clips nothing of `box` is disabled.
ItemCutUniforms item_cut_uniforms(std::span<const std::optional<Plane>> planes, const Obb& box,
                                  const Fading& fading, AlphaTest keep);
/// Whether any clip plane is active. If none is, you may disable the clip distances.
bool has_clip_planes(const ItemCutUniforms& uniforms);
/// The last element of `ItemCutUniforms`, for updating the alpha test on its own.
vec4 alpha_range(AlphaTest keep);

}  // namespace diorama
