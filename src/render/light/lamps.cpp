#include "render/light/lamps.h"

#include <algorithm>
#include <cmath>

#include "render/color.h"

namespace diorama {
namespace {

constexpr float max_lamp_area = 40;  // Square metres, for all the lamps that share a surface.
constexpr float lamp_radius = 0.6F;
constexpr std::size_t max_lamps = 128;

struct Glow {
    vec3 position;
    vec3 power;
};

void add_glow(std::vector<Glow>& glows, const Glow& glow) {
    if (luminance(glow.power) <= 0) return;
    const auto close = std::find_if(glows.rbegin(), glows.rend(), [&](const Glow& other) {
        return glm::distance(other.position, glow.position) < lamp_radius;
    });
    if (close != glows.rend()) {
        close->power += glow.power;
        close->position =
            glm::mix(close->position, glow.position, luminance(glow.power) / luminance(close->power));
    } else if (glows.size() < 8 * max_lamps) {
        glows.push_back(glow);
    }
}

// Exporters disagree on the unit by a factor of hundreds, so a root narrows the range here too.
Lamp lamp_of(const Light& light, const DrawItem& item) {
    const vec3 color = to_linear(light.color);
    Lamp lamp{item.pose.point(light.position * item.scale),
              color / max_component(color) * std::clamp(0.3F * std::cbrt(light.intensity), 0.5F, 12.0F)};
    if (light.kind == Light::Kind::spot)
        std::tie(lamp.axis, lamp.cone) = std::pair(item.pose.direction(light.direction), light.cone);
    return lamp;
}

}  // namespace

bool is_lamp(const SceneItem& entry, const GpuSurface& surface) {
    const float scale = max_component(glm::abs(entry.item->scale));
    return !surface.is_sky && max_component(surface.material->emission) > 0.1F &&
           (!surface.emission_map || luminance(surface.mean_emission) > 0.2F) &&
           surface.area * scale * scale < max_lamp_area;
}

std::vector<Lamp> find_lamps(std::span<const SceneItem> items) {
    std::vector<Glow> glows;
    for (const SceneItem& entry : items) {
        for (const GpuSurface& surface : entry.surfaces()) {
            if (!is_lamp(entry, surface)) continue;
            const vec3 light = emitted_light(*surface.material) * surface.mean_emission;
            for_each_triangle(entry, surface.chunks, mat4(1), [&](const Triangle& triangle) {
                add_glow(glows, {(triangle.a + triangle.b + triangle.c) / 3.0F,
                                 light * glm::length(triangle.area_normal()) / 2.0F});
            });
        }
    }
    std::ranges::stable_sort(glows, std::greater(), [](const Glow& glow) { return luminance(glow.power); });
    glows.resize(std::min(glows.size(), max_lamps));

    std::vector<Lamp> lamps;
    for (const Glow& glow : glows) {
        // `Ke` is chosen by eye and in no unit, so a square root narrows the range of lamps.
        const float power = luminance(glow.power);
        lamps.push_back({glow.position, glow.power / power * std::min(0.6F * std::sqrt(power), 1.0F)});
    }
    for (const SceneItem& entry : items) {
        for (const Light& light : entry.bare->lights[entry.item->part]) {
            if (light.kind != Light::Kind::sun && light.intensity * luminance(light.color) > 0)
                lamps.push_back(lamp_of(light, *entry.item));
        }
    }
    std::ranges::stable_sort(lamps, std::greater(),
                             [](const Lamp& lamp) { return luminance(lamp.intensity); });
    lamps.resize(std::min(lamps.size(), max_lamps));
    return lamps;
}

}  // namespace diorama
