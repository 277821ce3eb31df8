#include "render/lighting.h"

namespace diorama {

void Lighting::update(const Frame& frame, std::span<const SceneItem> items, const QualityBudget& budget,
                      const std::optional<CutawayCut>& cutaway, ShaderLibrary& shaders) {
    const RenderSettings& settings = frame.settings;
    budget_ = budget;
    exposure_ = settings.exposure;
    backdrop_ = cutaway.has_value();
    toward_sun_ = yaw_pitch_roll(frame.wall_yaw + glm::radians(settings.sun_azimuth_degrees),
                                 glm::radians(settings.sun_elevation_degrees)) *
                  vec3(0, 0, -1);
    if (!settings.shadows) items = {};
    const Aabb region =
        shadow_region(items, fixed_bounds(items, no_rotation), frame.views[0].camera.pose.position);
    sun_shadow_.update(items, region, toward_sun_, region.empty() ? 16 : budget.shadow_size, cutaway,
                       shaders);
}

void Lighting::set_uniforms(Program& program) const {
    program.set("u_toward_sun", toward_sun_);
    program.set("u_exposure", exposure_);
    sun_shadow_.set_uniforms(program, budget_.shadow_blur_texels);
}

void Lighting::set_sky_uniforms(Program& program) const {
    program.set("u_toward_sun", toward_sun_);
    program.set("u_backdrop", backdrop_ ? 1.0F : 0.0F);
}

}  // namespace diorama
