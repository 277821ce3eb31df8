// Finds the lamps: lights defined in model files, and emissive surfaces.
#pragma once

#include "render/scene_items.h"

namespace diorama {

struct Lamp {
    vec3 position{0};
    vec3 intensity{0};  ///< Irradiance at 1 m on a surface that faces the lamp. The open sky gives 1.
    vec3 axis{0};       ///< A spot light's direction.
    float cone = glm::pi<float>();
};

/// Whether an emissive surface gives light. A very large one, such as an unlit scan, only shows its own
/// colour.
bool is_lamp(const SceneItem& entry, const GpuSurface& surface);

/// Nearby emissive surfaces merge into one lamp. If there are very many lamps, only the brightest are kept.
std::vector<Lamp> find_lamps(std::span<const SceneItem> items);

}  // namespace diorama
