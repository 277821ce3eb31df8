// Checking, editing and saving the camera's zones.
#pragma once

#include "modes/follow/follow_settings.h"
#include "modes/report.h"

namespace diorama {

inline constexpr double smallest_zone = 0.01;
inline constexpr std::size_t most_zones = 1000;
inline constexpr double longest_blend = 60;
inline constexpr vec3 zone_color{0.45F, 0.7F, 1};
inline constexpr float zone_grid = 0.1F;  ///< What the mouse snaps to.

/// One for each preset, which runs `command` with the preset's name after it.
std::vector<Report::Button> preset_buttons(std::string_view command, std::string_view selected);

/// Adds the optional arguments that say how a zone is turned and what its camera does.
std::vector<Argument> with_zone_options(std::vector<Argument> arguments);
/// The zone, with those of them that are given.
Zone with_options(Zone zone, const Arguments& args);

/// Refuses what could not be read back from a saved scene.
Status check_zone(const Zone& zone);
/// Checks it, and adds it last, in place of any that has its name.
Status put_zone(std::vector<Zone>& zones, Zone zone);

/// A zone's height after a notch of the wheel.
float stepped_height(float height, bool taller);
std::string zone_size_text(vec3 size);

Json zones_to_json(std::span<const Zone> zones);
/// Throws a `JsonField::Fault`.
std::vector<Zone> zones_from_json(const Json& saved);

}  // namespace diorama
