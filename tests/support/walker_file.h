// A rigged character as a glTF file: a trunk with a nose, on two feet that step at a known speed.
#pragma once

#include "support/files.h"

namespace diorama::test {

struct Walker {
    float unit = 1;         ///< It is 2 of these tall.
    float yaw_degrees = 0;  ///< At 0 it faces +Z.
    bool names_sides = true;
    bool root_motion = false;
    std::string idle = "Idle";  ///< A clip with no name is left out.
    std::string walk = "Walk";
};

/// Its parts are `trunk`, `nose` and two feet.
std::filesystem::path write_walker(const ScratchFolder& folder, const Walker& walker = {});

}  // namespace diorama::test
