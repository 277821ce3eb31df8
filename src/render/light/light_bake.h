// Bakes a light grid and its lamps into texels for the shaders. It calls no OpenGL.
#pragma once

#include "render/light/lamps.h"
#include "render/light/light_grid.h"

namespace diorama {

struct BakedLight {
    mat4 cell_from_world{1};
    quat axes = no_rotation;
    ivec3 size{1};
    std::vector<glm::u8vec4> texels;  ///< All the cells for the first face, then for the next.
    float vastness = 0;  ///< 0 to 1: rises as the cells get too coarse to show the scene's shape.
};

/// Each pass carries daylight one bounce further.
BakedLight bake_light(const LightGrid& grid, std::span<const Lamp> lamps, std::span<const Gate> gates,
                      vec3 toward_sun, int passes);

}  // namespace diorama
