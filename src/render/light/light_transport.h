// Carries the light of sky and lamps through a grid, and bounces it off the walls.
//
// The method is that of discrete ordinates (Carlson and Lathrop, 1965): for each of 24 directions one sweep
// over the grid, in which a cell takes its light from the three neighbours that lie upwind. It has no noise,
// and its blur is what soft light needs.
#pragma once

#include "render/light/gate_links.h"
#include "render/light/lamps.h"

namespace diorama {

/// For each face and each cell, what falls on a surface that looks that way. RGB is light, about 1 under the
/// open sky. Alpha is how open the space before it is: 0 tight against a wall, 1 far from any.
using FaceLight = std::array<std::vector<vec4>, face_count>;

/// `toward_sun` is in the world. The sun only brightens its part of the sky; its rays are the shadow map's.
FaceLight transport_light(const LightGrid& grid, std::span<const Lamp> lamps, const GateLinks& links,
                          vec3 toward_sun, int passes);

/// What `transport_light` gives far from everything.
std::array<vec4, face_count> open_air_light(const LightGrid& grid, vec3 toward_sun);

}  // namespace diorama
