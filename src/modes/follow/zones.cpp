#include "modes/follow/zones.h"

#include <algorithm>

#include "core/object_spec.h"
#include "formats/json_file.h"

namespace diorama {

std::vector<std::string_view> preset_names() {
    std::vector<std::string_view> names;
    for (const FramingPreset& preset : framing_presets) names.push_back(preset.name);
    return names;
}

std::vector<Report::Button> preset_buttons(std::string_view command, std::optional<std::size_t> selected) {
    std::vector<Report::Button> buttons;
    for (const std::string_view name : preset_names())
        buttons.push_back(
            {std::string(name), fmt::format("{}{}", command, name), selected == buttons.size()});
    return buttons;
}

Status check_zone(const Zone& zone) {
    if (zone.name.empty()) return fail("a zone needs a name");
    if (Status text = check_name_text(zone.name); !text) return text;
    const bool too_small = glm::any(glm::lessThan(zone.size, vec3(smallest_zone / 2)));
    if (too_small ||
        glm::any(glm::greaterThan(glm::max(zone.size, glm::abs(zone.center)), vec3(largest_number))))
        return fail("a zone is {0} to {1:g} m long, and at most {1:g} m out", smallest_zone, largest_number);
    return {};
}

Status put_zone(std::vector<Zone>& zones, Zone zone) {
    if (Status fit = check_zone(zone); !fit) return fit;
    // Where one is replaced, there is room.
    std::erase_if(zones, [&](const Zone& old) { return old.name == zone.name; });
    if (zones.size() == most_zones) return fail("a scene has at most {} zones", most_zones);
    zones.push_back(std::move(zone));
    return {};
}

float stepped_height(float height, bool taller) {
    constexpr float notch = 0.5F;
    return taller ? height + notch : std::max(height - notch, std::min(height, notch));
}

std::string zone_size_text(vec3 size) {
    return fmt::format("{:.1f} by {:.1f} m, {:.1f} m high", size.x, size.z, size.y);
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

std::vector<Zone> zones_from_json(const Json& saved) {
    std::vector<Zone> zones;
    const JsonField root(saved, "");
    root.allow_only(std::array<std::string_view, 1>{"zones"});
    for (const JsonField& entry : root.list("zones")) {
        entry.allow_only(std::array<std::string_view, 4>{"name", "at", "size", "preset"});
        const Zone zone{entry["name"].text(), entry["at"].vector(), entry["size"].vector(smallest_zone / 2),
                        entry["preset"].choice(preset_names())};
        if (std::ranges::find(zones, zone.name, &Zone::name) != zones.end())
            entry.refuse(fmt::format("there is already a zone named '{}'", zone.name));
        entry.require(put_zone(zones, zone));
    }
    return zones;
}

}  // namespace diorama
