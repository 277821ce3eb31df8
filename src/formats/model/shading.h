// Converts the colours and specular values in model files to those of `Material`.
#pragma once

#include <glm/gtc/color_space.hpp>

#include "core/model.h"

namespace diorama {

/// Converts to sRGB. Brightness above 1 is kept as a linear multiplier.
inline vec3 srgb_from_linear(vec3 linear) {
    const float strength = glm::max(1.0F, max_component(linear));
    const vec3 srgb = glm::convertLinearToSRGB(linear / strength, 2.4F);
    return glm::mix(srgb, vec3(1), glm::equal(linear, vec3(strength))) * strength;
}

inline vec3 linear_from_srgb(vec3 srgb) {
    const float strength = glm::max(1.0F, max_component(srgb));
    return glm::min(glm::convertSRGBToLinear(srgb / strength), 1.0F) * strength;
}

/// Converts a Phong highlight to roughness. Exporters write both numbers even if nobody chose them, so a
/// faint highlight has little effect, and the result is never mirror-like.
inline float roughness_from_phong(vec3 specular, float exponent) {
    if (!(exponent > 1)) return 1;
    const float sharp = glm::max(std::pow(2 / (exponent + 2), 0.25F), 0.3F);
    return glm::mix(1.0F, sharp, glm::clamp(max_component(specular) * 2.5F, 0.0F, 1.0F));
}

/// The colour by which to multiply an MTL texture. Beside a texture, Maya writes black and SketchUp writes
/// the texture's mean colour. Both mean no tint.
inline vec3 tint_of_texture(vec3 written, const Texture& texture) {
    const bool repeats_texture = glm::distance(written, texture.mean_color) < 0.05F;
    return max_component(written) == 0 || repeats_texture ? vec3(1) : written;
}

}  // namespace diorama
