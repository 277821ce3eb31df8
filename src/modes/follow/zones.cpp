#include "modes/follow/zones.h"

#include <algorithm>

#include "core/object_spec.h"
#include "formats/json_file.h"

namespace diorama {

std::vector<Report::Button> preset_buttons(std::string_view command, std::string_view selected) {
    std::vector<Report::Button> buttons;
    for (const std::string_view name : preset_names())
        buttons.push_back({std::string(name), fmt::format("{}{}", command, name), selected == name});
    return buttons;
}

std::vector<Argument> with_zone_options(std::vector<Argument> arguments) {
    arguments.insert(arguments.end(),
                     {maybe(arg::number("yaw", -360, 360)), maybe(arg::integer("priority", -1000, 1000)),
                      maybe(arg::number("blend", 0, longest_blend)), maybe(arg::vector("camera")),
                      maybe(arg::vector("rail"))});
    return arguments;
}

Zone with_options(Zone zone, const Arguments& args) {
    if (args.has("preset")) zone.preset = args.text("preset");
    if (args.has("yaw")) zone.yaw = to_radians(args.number("yaw"));
    zone.priority = args.integer("priority", zone.priority);
    if (args.has("blend")) zone.blend_seconds = args.number("blend");
    const bool had_rail = zone.rail && zone.rail->from != zone.rail->to;
    if (args.has("camera"))
        zone.rail = {args.vector("camera"), had_rail ? zone.rail->to : args.vector("camera")};
    if (args.has("rail"))
        zone.rail = {zone.rail ? zone.rail->from : args.vector("rail"), args.vector("rail")};
    return zone;
}

Status check_zone(const Zone& zone) {
    if (const auto overrides = parse_overrides(zone.preset); !overrides)
        return fail("preset: {}", overrides.error().message);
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
        Json& entry = list.emplace_back(Json{{"name", zone.name},
                                             {"at", json_of(zone.center)},
                                             {"size", json_of(zone.size)},
                                             {"preset", zone.preset}});
        if (zone.yaw != 0) entry["yaw"] = json_degrees(zone.yaw);
        if (zone.priority != 0) entry["priority"] = zone.priority;
        if (zone.blend_seconds) entry["blend"] = json_of(*zone.blend_seconds);
        if (zone.rail) entry["camera"] = json_of(zone.rail->from);
        if (zone.rail && zone.rail->to != zone.rail->from) entry["rail"] = json_of(zone.rail->to);
    }
    return list;
}

std::vector<Zone> zones_from_json(const Json& saved) {
    std::vector<Zone> zones;
    const JsonField root(saved, "");
    root.allow_only(std::array<std::string_view, 1>{"zones"});
    for (const JsonField& entry : root.list("zones")) {
        entry.allow_only(std::array<std::string_view, 9>{"name", "at", "size", "preset", "yaw", "priority",
                                                         "blend", "camera", "rail"});
        Zone zone{entry["name"].text(), entry["at"].vector(), entry["size"].vector(smallest_zone / 2),
                  entry["preset"].text()};
        if (const auto overrides = parse_overrides(zone.preset); !overrides)
            entry["preset"].refuse(overrides.error().message);
        if (const auto yaw = entry.find("yaw")) zone.yaw = to_radians(yaw->precise_number(-360, 360));
        if (const auto priority = entry.find("priority"))
            zone.priority = static_cast<int>(priority->number(-1000, 1000));
        if (const auto blend = entry.find("blend")) zone.blend_seconds = blend->number(0, longest_blend);
        if (const auto camera = entry.find("camera")) zone.rail = {camera->vector(), camera->vector()};
        if (const auto rail = entry.find("rail")) zone.rail = {entry["camera"].vector(), rail->vector()};
        if (std::ranges::find(zones, zone.name, &Zone::name) != zones.end())
            entry.refuse(fmt::format("there is already a zone named '{}'", zone.name));
        entry.require(put_zone(zones, zone));
    }
    return zones;
}

}  // namespace diorama
