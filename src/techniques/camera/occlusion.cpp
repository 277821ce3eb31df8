#include "techniques/camera/occlusion.h"

#include <algorithm>
#include <cassert>
#include <utility>

namespace diorama {
namespace {

const Fade* find_fade(std::span<const Fade> fades, OccluderKey key) {
    const auto found = std::ranges::lower_bound(fades, key, {}, &Fade::key);
    return found != fades.end() && found->key == key ? &*found : nullptr;
}

/// Steps the entry of each object that `yields` now or has lately.
template <typename Test, typename Step>
void step_fades(std::vector<Fade>& fades, std::span<const Occluder> occluders, Test yields, Step step) {
    for (const Occluder& occluder : occluders) {
        if (yields(occluder) && !find_fade(fades, occluder.key))
            fades.insert(std::ranges::lower_bound(fades, occluder.key, {}, &Fade::key), {{}, occluder.key});
    }
    for (Fade& fade : fades) {
        const auto found = std::ranges::find(occluders, fade.key, &Occluder::key);
        step(fade, found != occluders.end() && yields(*found));
    }
    std::erase_if(fades, [](const Fade& fade) { return fade.progress <= 0; });
}

void find_occluders(const OcclusionSettings& settings, SightState& state, const SightQueries& queries) {
    // Each one found takes another ray past all the others, so the work grows with the cube of their number.
    constexpr std::size_t most_occluders = 128;
    const vec3 eye = state.latest.eye;
    const int gates_between = pass_through(queries.gates, eye, state.latest.center).gates;
    std::vector<Occluder>& found = state.occluders;
    found.clear();
    state.lines.clear();
    for (const vec3 point : sight_points(state.latest.body, eye)) {
        const float length = glm::distance(eye, point);
        // Behind the rim of a gate there is only wall: cutting that away would show no more of the character.
        if (length < 1e-4F || pass_through(queries.gates, eye, point).gates < gates_between) continue;
        const Ray ray{eye, (point - eye) / length};
        SightLine line = queries.raycast(ray, length, {});
        state.lines.emplace_back(line).target = point;
        for (bool is_first = true; line.blocker != 0 && found.size() < most_occluders; is_first = false) {
            const bool is_new = std::ranges::find(found, line.blocker, &Occluder::key) == found.end();
            if (!is_new && !is_first) break;  // A raycast that ignores nothing would never get past it.
            if (is_new) found.push_back({line.blocker, line.blocker_width > settings.prop_size});
            line = queries.raycast(ray, length, found);
        }
    }
}

}  // namespace

void step_yielding(Yielding& yielding, bool hides, float linger, float in_seconds, float out_seconds,
                   float seconds) {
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

const Fade* OcclusionState::fade_of(OccluderKey key) const {
    return find_fade(fades, key);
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
                    std::span<const Occluder> occluders, float hidden_fraction, float seconds) {
    assert(seconds >= 0 && hidden_fraction >= 0 && hidden_fraction <= 1);
    const auto fades = [&](const Occluder& occluder) {
        return settings.is_combined() ? !occluder.wide : settings.strategy == OcclusionStrategy::fade;
    };
    step_fades(state.fades, occluders, fades, [&](Yielding& fade, bool hides) {
        step_yielding(fade, hides, settings.linger_seconds, settings.fade_seconds, settings.fade_seconds,
                      seconds);
    });

    if (!settings.is_combined() && settings.strategy != OcclusionStrategy::cutout) {
        state.hole = {};
        state.cuts.clear();
        return;
    }
    const auto open = [&](Yielding& hole, bool needed) {
        step_yielding(hole, needed, 2 * settings.linger_seconds, settings.hole_open_seconds,
                      settings.hole_close_seconds, seconds);
        // A camera that backs through a wall loses the character in one frame, so the hole cannot wait.
        if (needed) hole.progress = std::max(hole.progress, std::min(1.0F, 3 * hidden_fraction));
    };
    open(state.hole, !occluders.empty());
    step_fades(
        state.cuts, occluders, [](const Occluder&) { return true; }, open);
}

float cut_strength(const OcclusionState& state, OccluderKey key) {
    const Fade* cut = find_fade(state.cuts, key);
    // While the hole itself opens or closes, its radius does the easing.
    return cut ? std::min(1.0F, cut->progress / std::max(state.hole.progress, 1e-3F)) : 0;
}

float faded_opacity(const OcclusionSettings& settings, const OcclusionState& state, OccluderKey key) {
    const Fade* fade = state.fade_of(key);
    if (!fade) return 1;
    return glm::mix(1.0F, settings.fade_alpha, glm::smoothstep(0.0F, 1.0F, fade->progress));
}

float open_hole_radius(const OcclusionSettings& settings, const OcclusionState& state, float distance) {
    // Quick at first, so that the character is clear long before the hole is wide.
    const float shut = 1 - state.hole.progress;
    const float wide = settings.hole_radius * std::max(1.0F, distance / settings.hole_distance);
    return (settings.is_combined() ? settings.prop_hole_radius : wide) * (1 - shut * shut);
}

bool SightState::is_floor(OccluderKey key) const {
    return std::ranges::find(floors, key) != floors.end();
}

float SightState::hole_radius(const OcclusionSettings& settings) const {
    return open_hole_radius(settings, occlusion, glm::distance(latest.eye, latest.center));
}

OcclusionSettings scaled(OcclusionSettings settings, float scale) {
    for (float* length : {&settings.hole_radius, &settings.hole_distance, &settings.hole_floor,
                          &settings.prop_size, &settings.prop_hole_radius, &settings.prop_hole_width})
        *length *= scale;
    return settings;
}

float SightState::character_opacity() const {
    const auto& [a, b, radius] = latest.body;
    const float along = glm::dot(latest.eye - a, b - a) / std::max(glm::dot(b - a, b - a), 1e-12F);
    const vec3 nearest = glm::mix(a, b, std::clamp(along, 0.0F, 1.0F));
    return glm::smoothstep(radius, radius + 0.4F * latest.scale, glm::distance(latest.eye, nearest));
}

float step_sight(const OcclusionSettings& settings, SightState& state, const SightInput& input, float seconds,
                 const SightQueries& queries) {
    assert(seconds >= 0 && queries.raycast);
    // A step of no time still counts if the mouse has moved the camera, as it can in a paused game.
    const bool moved = std::exchange(state.latest, input).eye != input.eye;
    const bool switched = std::exchange(state.strategy, settings.strategy) != settings.strategy;
    const bool changed = seconds > 0 || input.cut || moved || switched;
    if (changed) find_occluders(settings, state, queries);
    const auto blocked = std::ranges::count_if(state.lines, &SightLine::blocker);
    const float hidden =
        blocked == 0 ? 0 : static_cast<float>(blocked) / static_cast<float>(state.lines.size());
    if (!changed) return hidden;

    OcclusionState& easing = state.occlusion;
    if (input.cut) {
        easing.hole = {};
        easing.cuts.clear();
    }
    step_occlusion(settings, easing, state.occluders, input.cut && blocked > 0 ? 1 : hidden, seconds);
    std::erase_if(state.floors, [&](OccluderKey key) { return !easing.fade_of(key); });
    const OccluderKey floor = easing.fades.empty() || !queries.floor ? 0 : queries.floor();
    if (easing.fade_of(floor) && !state.is_floor(floor)) state.floors.push_back(floor);
    return hidden;
}

float fraction_in_sight(const OcclusionSettings& settings, const SightState& state, const Camera& camera,
                        const Camera& framing) {
    const float clear_radius = state.hole_radius(settings) * (1 - settings.hole_softness / 2);
    float light = 0;
    float framed = 0;
    for (const SightLine& line : state.lines) {
        const bool on_screen = is_on_screen(camera, line.target);
        if (on_screen || is_on_screen(framing, line.target)) ++framed;
        if (!on_screen) continue;
        const bool clear =
            line.blocker == 0 || glm::distance(line.target, state.latest.center) < clear_radius;
        light += clear ? 1 : 1 - faded_opacity(settings, state.occlusion, line.blocker);
    }
    return framed > 0 ? light * state.character_opacity() / framed : 0;
}

// The boom's trail would not do: it is of the last step, and the drawn eye or the body may be a gate away.
std::optional<Plane> gate_between(std::span<const Gate> gates, vec3 eye, vec3 target) {
    const Opening* nearest = nullptr;
    const auto away = [&](const Opening& opening) { return glm::distance(opening.pose.position, eye); };
    for (const Gate& gate : gates) {
        const Plane plane = gate.entry.plane();
        if (plane.distance(eye) < 0 || plane.distance(target) > 0) continue;
        if (!nearest || away(gate.entry) < away(*nearest)) nearest = &gate.entry;
    }
    return nearest ? std::optional(nearest->plane()) : std::nullopt;
}

}  // namespace diorama
