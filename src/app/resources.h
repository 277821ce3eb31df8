#pragma once

#include <filesystem>

#include "core/result.h"

namespace diorama {

struct Resources {
    std::filesystem::path assets;
    std::filesystem::path shaders;
};

/// Finds `assets` and `shaders` in the executable's folder or a folder above it, directly or under
/// `share/diorama`.
Result<Resources> find_resources();

}  // namespace diorama
