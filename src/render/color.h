// Colour conversions that match the shaders. shaders/color.glsl has the same curve.
#pragma once

#include "core/frame.h"
#include "render/mesh_layout.h"

namespace diorama {

/// The inverse of the shaders' `encode`, so that a colour under a light of 1 comes out as it was written.
inline vec3 to_linear(vec3 srgb) {
    const vec3 root = (1.14F - glm::sqrt(1.2996F - 0.56F * glm::clamp(srgb, 0.0F, 1.0F))) / 0.28F;
    return root * root;
}

inline float luminance(vec3 color) {
    return glm::dot(color, vec3(0.3F, 0.55F, 0.15F));
}

/// A material's emission, in linear light. Brightness above 1 is treated as a multiplier.
inline vec3 emitted_light(const Material& material) {
    const float strength = glm::max(1.0F, max_component(material.emission));
    return to_linear(material.emission / strength) * strength;
}

/// Whether the surface blocks the sun and the sky. Glass and sky boxes do not.
inline bool blocks_light(const SurfaceLayout& surface) {
    return surface.material->opacity > 0.85F && !surface.is_sky;
}

}  // namespace diorama
