// Propagates sky and lamp light through a grid, with bounces off the walls.
//
// It uses the discrete ordinates method (Carlson and Lathrop, 1965). For each of 24 directions it sweeps the
// grid once, and each cell takes its light from its three upwind neighbours. The result has no noise, and its
// blur suits soft light.
#pragma once

#include "render/light/gate_links.h"
#include "render/light/lamps.h"

namespace diorama {

/// For each face direction and each cell, the light on a surface that faces that way. RGB is about 1 under
/// the open sky. Alpha is ambient occlusion: 0 tight against a wall, and 1 far from any.
using FaceLight = std::array<std::vector<vec4>, face_count>;

/// `toward_sun` is in world space. The sun only brightens its part of the sky here. Direct sunlight comes
/// from the shadow map.
FaceLight transport_light(const LightGrid& grid, std::span<const Lamp> lamps, const GateLinks& links,
                          vec3 toward_sun, int passes);

/// What `transport_light` gives far from everything.
std::array<vec4, face_count> open_air_light(const LightGrid& grid, vec3 toward_sun);

}  // namespace diorama
