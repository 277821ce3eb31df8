// Checking, editing and saving the camera's zones.
#pragma once

#include "modes/follow/follow_settings.h"
#include "modes/report.h"

namespace diorama {

inline constexpr double smallest_zone = 0.01;
inline constexpr std::size_t most_zones = 1000;
inline constexpr double longest_blend = 60;
inline constexpr vec3 zone_color{0.45F, 0.7F, 1};
inline constexpr float zone_grid = 0.1F;  ///< The mouse's snap grid, in metres.

/// One button for each preset. It runs `command` followed by the preset's name.
std::vector<Report::Button> preset_buttons(std::string_view command, std::string_view selected);

/// Adds the optional arguments for a zone's rotation and camera behaviour.
std::vector<Argument> with_zone_options(std::vector<Argument> arguments);
/// Returns `zone` with the options from `with_zone_options` applied, where given.
Zone with_options(Zone zone, const Arguments& args);

/// Rejects a zone that could not be read back from a saved scene.
Status check_zone(const Zone& zone);
/// Validates the zone and appends it, removing any other zone of the same name.
Status put_zone(std::vector<Zone>& zones, Zone zone);

/// A zone's height after a notch of the wheel.
float stepped_height(float height, bool taller);
std::string zone_size_text(vec3 size);

Json zones_to_json(std::span<const Zone> zones);
/// Throws `JsonField::Fault` on invalid input.
std::vector<Zone> zones_from_json(const Json& saved);

}  // namespace diorama
