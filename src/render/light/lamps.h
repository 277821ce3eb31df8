// Lamps: the lights that a file names, and the surfaces that glow.
#pragma once

#include "render/scene_items.h"

namespace diorama {

struct Lamp {
    vec3 position{0};
    vec3 intensity{0};  ///< The light on a surface that faces it from 1 m, where the open sky gives 1.
    vec3 axis{0};       ///< Of a spot.
    float cone = glm::pi<float>();
};

/// A glowing surface of great size, such as an unlit scan, shows its own colour but lights nothing.
bool is_lamp(const SceneItem& entry, const GpuSurface& surface);

/// What glows close together is one lamp. Only the brightest are kept where there are very many.
std::vector<Lamp> find_lamps(std::span<const SceneItem> items);

}  // namespace diorama
