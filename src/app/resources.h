#pragma once

#include <filesystem>

#include "core/result.h"

namespace diorama {

struct Resources {
    std::filesystem::path assets;
    std::filesystem::path shaders;
};

/// Looks beside the executable and in each folder above it, there or under `share/diorama`.
Result<Resources> find_resources();

}  // namespace diorama
