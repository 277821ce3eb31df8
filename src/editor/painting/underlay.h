// The image of a floor plan, to trace walls over. It is a hidden object of the level that only the editor
// draws, so it is saved, packed and undone as any other, and is neither lit nor exported.
#pragma once

#include "core/frame.h"
#include "world/world.h"

namespace diorama {

inline constexpr std::string_view underlay_name = "floor_plan";

/// Null if the level has none.
const Object* find_underlay(const World& world);
/// Lays the image down with its top toward the room frame's -Z. Another image takes the first one's place.
Status lay_underlay(World& world, const std::filesystem::path& file, TexturePtr image);
/// Scales it about a point, which stays where it is.
Status scale_underlay(World& world, float factor, vec3 about);
void draw_underlay(Frame& frame, const World& world);

}  // namespace diorama
