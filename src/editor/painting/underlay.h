// A floor plan image to trace walls over. It is a hidden level object that only the editor draws. So it is
// saved, packed and undone like any other object, but is neither lit nor exported.
#pragma once

#include "core/frame.h"
#include "world/world.h"

namespace diorama {

inline constexpr std::string_view underlay_name = "floor_plan";

/// Null if the level has none.
const Object* find_underlay(const World& world);
/// Lays the image flat, with its top toward the room frame's -Z. Replaces any previous image.
Status lay_underlay(World& world, const std::filesystem::path& file, TexturePtr image);
/// Scales the image about a fixed point.
Status scale_underlay(World& world, float factor, vec3 about);
void draw_underlay(Frame& frame, const World& world);

}  // namespace diorama
