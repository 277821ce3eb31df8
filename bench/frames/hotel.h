// A building of like rooms in a square, each with a doorway in every wall and fourteen pieces of furniture.
#pragma once

#include <filesystem>

#include "core/result.h"
#include "techniques/geometry/pose.h"

namespace diorama {

/// From the middle of one room to that of the next, and the height of the ceiling.
inline constexpr vec3 hotel_room{6, 2.7F, 5};

/// Writes it as an OBJ, with `side` rooms along X and along Z. The middle of one of the central rooms' floors
/// is the origin.
Status write_hotel(const std::filesystem::path& file, int side, const std::filesystem::path& assets);

}  // namespace diorama
