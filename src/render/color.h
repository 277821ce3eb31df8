// Colour as the shaders see it; shaders/color.glsl has the same curve.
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

/// In sRGB. Beside a texture Maya writes black, and SketchUp its mean colour. Both mean the texture alone.
inline vec3 base_color(const DrawItem& item, const Material& material) {
    if (item.color) return *item.color;
    if (!material.texture) return material.color;
    const bool repeats_texture = glm::distance(material.color, material.texture->mean_color) < 0.05F;
    return max_component(material.color) == 0 || repeats_texture ? vec3(1) : material.color;
}

/// In linear light. What exceeds 1 is a strength, not a colour.
inline vec3 emitted_light(const Material& material) {
    const float strength = glm::max(1.0F, max_component(material.emission));
    return to_linear(material.emission / strength) * strength;
}

/// Glass lets the sun and the sky through.
inline bool blocks_light(const SurfaceLayout& surface) {
    return surface.material->opacity > 0.85F && !surface.is_sky;
}

}  // namespace diorama
