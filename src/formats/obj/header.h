// Infers an OBJ file's unit and up axis from the comments at its top.
#pragma once

#include <string>
#include <string_view>

#include "techniques/room/survey.h"

namespace diorama::obj {

struct Header {
    RoomUnits hint;  ///< What the comments state, or what the exporter usually writes.
    std::string first_line;
};

Header read_header(std::string_view text);

/// The first line of our own exports. It includes the model's size, so it stops matching if the model is
/// later scaled or rotated.
std::string export_stamp(const Aabb& bounds);

}  // namespace diorama::obj
