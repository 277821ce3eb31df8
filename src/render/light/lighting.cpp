#include "render/light/lighting.h"

#include <algorithm>

#include "render/creases.h"

namespace diorama {
namespace {

// The old light can stay while the new one bakes, but only if it is still the same room.
bool is_same_place(const Aabb& a, const Aabb& b) {
    return !a.empty() && !b.empty() && glm::distance(a.min, b.min) + glm::distance(a.max, b.max) < 1;
}

// From (x, y, 1, 0) on screen to where that pixel sees a level plane. W is positive if it does, from above.
mat4 ground_from_screen(const Camera& camera, float ground_y) {
    const Pose& pose = camera.pose;
    const float height = pose.position.y - ground_y;
    if (height <= 0) return mat4(0);
    const auto meeting = [](vec3 origin, float above, vec3 way) {
        return vec4(way * above - origin * way.y, -way.y);
    };
    const auto gained_by = [&](vec3 aside) {
        return camera.lens.orthographic() ? meeting(aside, aside.y, pose.forward()) * vec4(1, 1, 1, 0)
                                          : meeting(pose.position, height, aside);
    };
    const vec2 half = camera.lens.half_size_at(1);
    return {gained_by(pose.right() * half.x), gained_by(pose.up() * half.y),
            meeting(pose.position, height, pose.forward()), vec4(0)};
}

// The file's own sun counts until the user moves ours.
vec3 toward_sun(const Frame& frame, std::span<const SceneItem> items) {
    constexpr float lowest_sun = 0.08F;
    const vec2 angles(frame.settings.sun_azimuth_degrees, frame.settings.sun_elevation_degrees);
    const bool is_default =
        angles == vec2(RenderSettings().sun_azimuth_degrees, RenderSettings().sun_elevation_degrees);
    for (const SceneItem& entry : is_default ? items : std::span<const SceneItem>()) {
        for (const Light& light : entry.bare->lights[entry.item->part]) {
            if (light.kind == Light::Kind::sun && light.direction.y < -lowest_sun &&
                is_building(*entry.item->model))
                return -glm::normalize(light.direction);
        }
    }
    return yaw_pitch_roll(frame.wall_yaw + glm::radians(angles.x), glm::radians(angles.y)) * vec3(0, 0, -1);
}

}  // namespace

Task<BakedLight> Lighting::start_baking(const BakeKey& key, std::span<const SceneItem> items) {
    bool may_lag = background_ && baked_.cells > 0;
    if (std::exchange(fixed_revision_, key.fixed_revision) != key.fixed_revision) {
        const Aabb before = std::exchange(fixed_bounds_, fixed_bounds(items, no_rotation));
        may_lag = may_lag && is_same_place(before, fixed_bounds_);
    }
    if (baking_.pending()) {
        if (may_lag && !baking_.ready()) return {};
        volume_.upload(baking_.take());
    }
    if (std::exchange(baked_, key) == key) return {};

    std::vector<SceneItem> fixed;
    std::ranges::copy_if(items, std::back_inserter(fixed),
                         [&](const SceneItem& entry) { return entry.item->fixed && key.shadows; });
    const auto bake = [lamps = find_lamps(fixed), key, passes = budget_.light_passes](const LightGrid& grid) {
        return bake_light(grid, lamps, key.toward_sun, passes);
    };
    const auto make_grid = [fixed = std::move(fixed), key] {
        return LightGrid::around(fixed, yaw_pitch_roll(key.wall_yaw), key.cells);
    };
    if (!may_lag) return Task([bake, make_grid] { return bake(make_grid()); });
    // The items last only as long as the frame.
    baking_ = Task([bake, grid = make_grid()] { return bake(grid); });
    return {};
}

void Lighting::update(const Frame& frame, std::span<const SceneItem> items, std::uint64_t fixed_revision,
                      const QualityBudget& budget, const std::optional<CutawayCut>& cutaway,
                      ShaderLibrary& shaders) {
    const RenderSettings& settings = frame.settings;
    budget_ = budget;
    // A doll's house is lit as the closed rooms that it shows, but stands in the open.
    exposure_ = settings.exposure * (cutaway ? 1.15F : 1);
    const bool has_building =
        std::ranges::any_of(items, [](const SceneItem& entry) { return is_building(*entry.item->model); });
    backdrop_ = cutaway ? Backdrop::dark : has_building ? Backdrop::landscape : Backdrop::studio;
    toward_sun_ = toward_sun(frame, items);
    metre_grid_ = settings.metre_grid;
    Task<BakedLight> awaited = start_baking(
        {fixed_revision, frame.wall_yaw, toward_sun_, budget.light_cells, settings.shadows}, items);
    if (!settings.shadows) items = {};
    const Aabb region = shadow_region(items, fixed_bounds_, frame.views[0].camera.pose.position);
    sun_shadow_.update(items, region, toward_sun_, region.empty() ? 16 : budget.shadow_size, cutaway,
                       shaders);
    if (awaited.pending()) {
        glFlush();  // The device draws the shadows meanwhile.
        volume_.upload(awaited.take());
    }
    volume_.bind();
}

void Lighting::set_uniforms(Program& program) const {
    program.set("u_toward_sun", toward_sun_);
    program.set("u_exposure", exposure_);
    sun_shadow_.set_uniforms(program, budget_.shadow_blur_texels);
    volume_.set_uniforms(program);
}

void Lighting::set_sky_uniforms(Program& program, const Camera& camera) const {
    const bool has_ground = backdrop_ != Backdrop::studio && !fixed_bounds_.empty();
    program.set("u_ground_from_screen",
                has_ground ? ground_from_screen(camera, fixed_bounds_.min.y) : mat4(0));
    sun_shadow_.set_uniforms(program, budget_.shadow_blur_texels);
    program.set("u_toward_sun", toward_sun_);
    program.set("u_backdrop", static_cast<int>(backdrop_));
}

}  // namespace diorama
