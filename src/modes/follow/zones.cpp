#include "modes/follow/zones.h"

#include <algorithm>

#include "formats/json_file.h"

namespace diorama {

std::vector<std::string_view> preset_names() {
    std::vector<std::string_view> names;
    for (const FramingPreset& preset : framing_presets) names.push_back(preset.name);
    return names;
}

const Zone* zone_around(std::span<const Zone> zones, vec3 feet, vec3 center) {
    const auto volume = [](const Zone& zone) { return zone.size.x * zone.size.y * zone.size.z; };
    const Zone* smallest = nullptr;
    for (const Zone& zone : zones) {
        const bool holds = zone.box().overlaps(Aabb{feet, center}.grown(0.001F));
        if (holds && (!smallest || volume(zone) <= volume(*smallest))) smallest = &zone;
    }
    return smallest;
}

vec3 grid_point_at(const Ray& ray, float level) {
    constexpr float furthest = 50;
    const float distance =
        std::clamp((ray.origin.y - level) / std::max(-ray.direction.y, 1e-4F), 0.0F, furthest);
    const vec3 point = glm::round(ray.at(distance) / zone_grid) * zone_grid;
    return {point.x, level, point.z};
}

float stepped_height(float height, bool taller) {
    constexpr float notch = 0.5F;
    return taller ? height + notch : std::max(height - notch, std::min(height, notch));
}

Json zones_to_json(std::span<const Zone> zones) {
    Json list = Json::array();
    for (const Zone& zone : zones) {
        list.push_back({{"name", zone.name},
                        {"at", json_of(zone.center)},
                        {"size", json_of(zone.size)},
                        {"preset", framing_presets[zone.preset].name}});
    }
    return list;
}

Result<std::vector<Zone>> zones_from_json(const Json& saved) {
    std::vector<Zone> zones;
    try {
        const auto list = JsonField(saved, "follow").find("zones");
        for (const JsonField& entry : list ? list->elements() : std::vector<JsonField>()) {
            zones.push_back({entry["name"].text(), entry["at"].vector(),
                             entry["size"].vector(smallest_zone / 2),
                             entry["preset"].choice(preset_names())});
        }
    } catch (const JsonField::Fault& fault) {
        return fail("{}: {}", fault.place, fault.cause);
    }
    return zones;
}

}  // namespace diorama
