// Prevents z-fighting between coplanar faces that face the same way, such as a floor on a ground rectangle.
// Each surface gets a layer above any larger surface that it overlaps, and a depth offset to match. For faces
// that look opposite ways, shaders/surface.vert prefers the one that faces the eye.
#pragma once

#include "render/scene_items.h"

namespace diorama {

inline constexpr int max_layer = 6;

/// The layer of each surface of each fixed item, in order.
std::vector<std::uint8_t> find_layers(std::span<const SceneItem> items);

}  // namespace diorama
