// What the comments at the top of an OBJ file tell of its unit and up axis.
#pragma once

#include <string>
#include <string_view>

#include "techniques/room/survey.h"

namespace diorama::obj {

struct Header {
    RoomUnits hint;  ///< What the comments say, or their exporter usually writes.
    std::string first_line;
};

Header read_header(std::string_view text);

/// The first line of our own exports. It holds the size, so it no longer fits one that was scaled or turned.
std::string export_stamp(const Aabb& bounds);

}  // namespace diorama::obj
