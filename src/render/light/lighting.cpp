#include "render/light/lighting.h"

#include <algorithm>

#include "render/creases.h"

namespace diorama {
namespace {

// After a change within a room its old light will do for a moment. That of another room will not.
bool is_same_place(const Aabb& a, const Aabb& b) {
    return !a.empty() && !b.empty() && glm::distance(a.min, b.min) + glm::distance(a.max, b.max) < 1;
}

}  // namespace

void Lighting::update_volume(const BakeKey& key, std::span<const SceneItem> items) {
    bool may_lag = background_ && baked_.cells > 0;
    if (std::exchange(fixed_revision_, key.fixed_revision) != key.fixed_revision) {
        const Aabb before = std::exchange(fixed_bounds_, fixed_bounds(items, no_rotation));
        may_lag = may_lag && is_same_place(before, fixed_bounds_);
    }
    if (baking_.valid()) {
        if (may_lag && baking_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
        volume_.upload(baking_.get());
    }
    if (std::exchange(baked_, key) == key) return;

    std::vector<SceneItem> fixed;
    std::copy_if(items.begin(), items.end(), std::back_inserter(fixed),
                 [&](const SceneItem& entry) { return entry.item->fixed && key.shadows; });
    auto bake = [grid = LightGrid::around(fixed, yaw_pitch_roll(key.wall_yaw), key.cells),
                 lamps = find_lamps(fixed), sun = key.toward_sun,
                 passes = budget_.light_passes] { return bake_light(grid, lamps, sun, passes); };
    if (may_lag) {
        baking_ = std::async(std::launch::async, std::move(bake));
    } else {
        volume_.upload(bake());
    }
}

void Lighting::update(const Frame& frame, std::span<const SceneItem> items, std::uint64_t fixed_revision,
                      const QualityBudget& budget, const std::optional<CutawayCut>& cutaway,
                      ShaderLibrary& shaders) {
    const RenderSettings& settings = frame.settings;
    budget_ = budget;
    // A doll's house is lit as the closed rooms that it shows, but stands in the open.
    exposure_ = settings.exposure * (cutaway ? 1.15F : 1);
    const bool has_building = std::any_of(
        items.begin(), items.end(), [](const SceneItem& entry) { return is_building(*entry.item->model); });
    backdrop_ = cutaway ? Backdrop::dark : has_building ? Backdrop::landscape : Backdrop::studio;
    toward_sun_ = yaw_pitch_roll(frame.wall_yaw + glm::radians(settings.sun_azimuth_degrees),
                                 glm::radians(settings.sun_elevation_degrees)) *
                  vec3(0, 0, -1);

    update_volume({fixed_revision, frame.wall_yaw, toward_sun_, budget.light_cells, settings.shadows}, items);
    volume_.bind();
    if (!settings.shadows) items = {};
    const Aabb region = shadow_region(items, fixed_bounds_, frame.views[0].camera.pose.position);
    sun_shadow_.update(items, region, toward_sun_, region.empty() ? 16 : budget.shadow_size, cutaway,
                       shaders);
}

void Lighting::set_uniforms(Program& program) const {
    program.set("u_toward_sun", toward_sun_);
    program.set("u_exposure", exposure_);
    sun_shadow_.set_uniforms(program, budget_.shadow_blur_texels);
    volume_.set_uniforms(program);
}

void Lighting::set_sky_uniforms(Program& program) const {
    program.set("u_toward_sun", toward_sun_);
    program.set("u_backdrop", static_cast<int>(backdrop_));
}

}  // namespace diorama
