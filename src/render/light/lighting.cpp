#include "render/light/lighting.h"

#include <algorithm>

namespace diorama {

void Lighting::update(const Frame& frame, std::span<const SceneItem> items, std::uint64_t fixed_revision,
                      const QualityBudget& budget, const std::optional<CutawayCut>& cutaway, ShaderLibrary& shaders) {
    const RenderSettings& settings = frame.settings;
    budget_ = budget;
    exposure_ = settings.exposure;
    backdrop_ = cutaway.has_value();
    if (!settings.shadows) items = {};

    const quat sun = yaw_pitch_roll(frame.wall_yaw + glm::radians(settings.sun_azimuth_degrees),
                                    glm::radians(settings.sun_elevation_degrees));
    const BakeKey key{fixed_revision, frame.wall_yaw, sun * vec3(0, 0, -1), budget.light_cells, settings.shadows};
    if (std::exchange(baked_, key) != key) {
        std::vector<SceneItem> fixed;
        std::copy_if(items.begin(), items.end(), std::back_inserter(fixed),
                     [](const SceneItem& entry) { return entry.item->fixed; });
        volume_.bake(fixed, yaw_pitch_roll(frame.wall_yaw), key.toward_sun, budget);
        fixed_bounds_ = fixed_bounds(fixed, no_rotation);
    }
    volume_.bind();
    const Aabb region = shadow_region(items, fixed_bounds_, frame.views[0].camera.pose.position);
    sun_shadow_.update(items, region, key.toward_sun, region.empty() ? 16 : budget.shadow_size, cutaway, shaders);
}

void Lighting::set_uniforms(Program& program) const {
    program.set("u_toward_sun", baked_.toward_sun);
    program.set("u_exposure", exposure_);
    sun_shadow_.set_uniforms(program, budget_.shadow_blur_texels);
    volume_.set_uniforms(program);
}

void Lighting::set_sky_uniforms(Program& program) const {
    program.set("u_toward_sun", baked_.toward_sun);
    program.set("u_backdrop", backdrop_ ? 1.0F : 0.0F);
}

}  // namespace diorama
