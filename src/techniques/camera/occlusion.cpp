#include "techniques/camera/occlusion.h"

#include <algorithm>
#include <cmath>

namespace diorama {
namespace {

void yield(Yielding& yielding, bool hides, float linger, float in_seconds, float out_seconds, float seconds) {
    constexpr float shortest = 1e-6F;
    if (hides) {
        yielding.progress = std::min(1.0F, yielding.progress + seconds / std::max(in_seconds, shortest));
        yielding.linger_left = linger;
        return;
    }
    const float returning = std::max(0.0F, seconds - yielding.linger_left);
    yielding.progress = std::max(0.0F, yielding.progress - returning / std::max(out_seconds, shortest));
    yielding.linger_left = std::max(0.0F, yielding.linger_left - seconds);
}

}  // namespace

const Fade* OcclusionState::fade_of(OccluderKey key) const {
    const auto found = std::ranges::lower_bound(fades, key, {}, &Fade::key);
    return found != fades.end() && found->key == key ? &*found : nullptr;
}

std::array<vec3, 34> sight_points(const Capsule& body, vec3 eye) {
    const vec3 axis = body.a == body.b ? world_up : glm::normalize(body.b - body.a);
    const vec3 across =
        looking_along(body.center() - eye + axis * 1e-4F, axis) * vec3(0.85F * body.radius, 0, 0);
    const vec3 low = body.a - axis * (0.5F * body.radius);
    const vec3 high = body.b + axis * (0.85F * body.radius);

    // A Fibonacci lattice: 34 points, each 21 columns on from the last.
    std::array<vec3, 34> points{};
    const auto last = static_cast<float>(points.size() - 1);
    for (std::size_t row = 0; row < points.size(); ++row) {
        const auto column = static_cast<float>((row * 21 + 17) % points.size());
        points[row] = glm::mix(low, high, static_cast<float>(row) / last) + across * (2 * column / last - 1);
    }
    return points;
}

bool is_on_screen(const Camera& camera, vec3 point) {
    const vec3 local = camera.pose.local_point(point);
    return local.z < 0 && glm::all(glm::lessThan(glm::abs(vec2(local)), camera.lens.half_size_at(-local.z)));
}

void step_occlusion(const OcclusionSettings& settings, OcclusionState& state,
                    std::span<const Occluder> occluders, float hidden_share, float seconds) {
    const bool automatic = settings.strategy == OcclusionStrategy::automatic;
    const auto fades = [&](const Occluder& occluder) {
        return automatic ? !occluder.wide : settings.strategy == OcclusionStrategy::fade;
    };
    for (const Occluder& occluder : occluders) {
        if (!fades(occluder) || state.fade_of(occluder.key)) continue;
        state.fades.insert(std::ranges::lower_bound(state.fades, occluder.key, {}, &Fade::key),
                           {{}, occluder.key});
    }
    for (Fade& fade : state.fades) {
        const auto found = std::ranges::find(occluders, fade.key, &Occluder::key);
        yield(fade, found != occluders.end() && fades(*found), settings.linger_seconds, settings.fade_seconds,
              settings.fade_seconds, seconds);
    }
    std::erase_if(state.fades, [](const Fade& fade) { return fade.progress <= 0; });

    if (!automatic && settings.strategy != OcclusionStrategy::cutout) {
        state.hole = state.wide = {};
        return;
    }
    const bool cuts = !occluders.empty();
    const bool wide = cuts && (!automatic || std::ranges::any_of(occluders, &Occluder::wide));
    const auto open = [&](Yielding& hole, bool needed) {
        yield(hole, needed, 2 * settings.linger_seconds, settings.hole_open_seconds,
              settings.hole_close_seconds, seconds);
        // A camera that backs through a wall loses the character in one frame, so the hole cannot wait.
        if (needed) hole.progress = std::max(hole.progress, std::min(1.0F, 3 * hidden_share));
    };
    open(state.hole, cuts);
    open(state.wide, wide);
}

float faded_opacity(const OcclusionSettings& settings, const OcclusionState& state, OccluderKey key) {
    const Fade* fade = state.fade_of(key);
    if (!fade) return 1;
    return glm::mix(1.0F, settings.fade_alpha, glm::smoothstep(0.0F, 1.0F, fade->progress));
}

float open_hole_radius(const OcclusionSettings& settings, const OcclusionState& state, float distance) {
    // Quick at first, so that the character is clear long before the hole is wide.
    const float shut = 1 - state.hole.progress;
    const float narrow = std::min(settings.prop_hole_radius, settings.hole_radius);
    const float wide = settings.hole_radius * std::max(1.0F, distance / settings.hole_distance);
    return glm::mix(narrow, wide, glm::smoothstep(0.0F, 1.0F, state.wide.progress)) * (1 - shut * shut);
}

}  // namespace diorama
