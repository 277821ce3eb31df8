// The two uniforms of shaders/cuts.glsl, as arrays of vec4. That file says what each element holds.
//
//     glUniform4fv(u_cut_view, 27, &view_cut_uniforms(cone)[0].x);
//     glUniform4fv(u_cut_item, 6, &item_cut_uniforms(planes, box, {.opacity = 0.5F}, AlphaTest::all)[0].x);
#pragma once

#include "techniques/drawing/hole_cone.h"

namespace diorama {

using ViewCutUniforms = std::array<vec4, 9 + 6 * most_fourth_walls>;
using ItemCutUniforms = std::array<vec4, 6>;

/// What the camera does to one thing.
struct Fading {
    float opacity = 1;
    float cut_by_hole = 0;  ///< How much the hole takes of it.
    bool cut_by_fourth_walls = false;
};

/// Which fragments of a surface are drawn, by their alpha from its texture and the cut-out.
enum class AlphaTest { solid, mostly_solid, see_through, all };

ViewCutUniforms view_cut_uniforms(const HoleCone& cone);
/// Of up to four `planes`, those that miss the box are left out.
ItemCutUniforms item_cut_uniforms(std::span<const std::optional<Plane>> planes, const Obb& box,
                                  const Fading& fading, AlphaTest keep);
/// If not, the clip distances may be switched off.
bool has_clip_planes(const ItemCutUniforms& uniforms);
/// The last of an item's uniforms, for changing it alone.
vec4 alpha_range(AlphaTest keep);

}  // namespace diorama
