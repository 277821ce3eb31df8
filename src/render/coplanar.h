// Coplanar faces that face the same way, such as a floor on a ground rectangle, would z-fight.
// Each surface gets a layer, higher than that of any larger one that it overlaps, and is drawn that much
// nearer. Between faces that look opposite ways, shaders/surface.vert prefers the one that faces the eye.
#pragma once

#include "render/scene_items.h"

namespace diorama {

inline constexpr int max_layer = 6;

/// One for each surface of each fixed item, in their order.
std::vector<std::uint8_t> find_layers(std::span<const SceneItem> items);

}  // namespace diorama
