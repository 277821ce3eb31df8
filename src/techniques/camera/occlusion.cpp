#include "techniques/camera/occlusion.h"

#include <algorithm>
#include <cmath>

namespace diorama {
namespace {

void yield(Yielding& yielding, bool hides, float linger, float in_seconds, float out_seconds, float seconds) {
    constexpr float shortest = 1e-6F;
    if (hides) {
        yielding = {std::min(1.0F, yielding.progress + seconds / std::max(in_seconds, shortest)), linger};
        return;
    }
    const float returning = std::max(0.0F, seconds - yielding.linger_left);
    yielding = {std::max(0.0F, yielding.progress - returning / std::max(out_seconds, shortest)),
                std::max(0.0F, yielding.linger_left - seconds)};
}

}  // namespace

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

void step_occlusion(const OcclusionSettings& settings, OcclusionState& state,
                    std::span<const OccluderKey> to_fade, bool needs_hole, float seconds) {
    for (const OccluderKey key : to_fade) state.fades.try_emplace(key);
    for (auto& [key, fade] : state.fades) {
        const bool hides = std::find(to_fade.begin(), to_fade.end(), key) != to_fade.end();
        yield(fade, hides, settings.linger_seconds, settings.fade_seconds, settings.fade_seconds, seconds);
    }
    std::erase_if(state.fades, [](const auto& entry) { return entry.second.progress <= 0; });
    yield(state.hole, needs_hole, 2 * settings.linger_seconds, settings.hole_open_seconds,
          settings.hole_close_seconds, seconds);
}

float faded_opacity(const OcclusionSettings& settings, const OcclusionState& state, OccluderKey key) {
    const auto found = state.fades.find(key);
    if (found == state.fades.end()) return 1;
    return glm::mix(1.0F, settings.fade_alpha, glm::smoothstep(0.0F, 1.0F, found->second.progress));
}

float open_hole_radius(const OcclusionSettings& settings, const OcclusionState& state) {
    // Quick at first, so that the character is clear long before the hole is wide.
    const float shut = 1 - state.hole.progress;
    return settings.hole_radius * (1 - shut * shut);
}

}  // namespace diorama
