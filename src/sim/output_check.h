// Keeps a mistyped file name from destroying a person's room or scene.
#pragma once

#include <filesystem>

#include "core/result.h"

namespace diorama {

class World;

enum class OutputKind { scene, model, picture, recording };

/// Refuses a file that `world` is made from, and a JSON, recording, OBJ or MTL file that another kind would
/// replace.
Status check_output(const World& world, const std::filesystem::path& file, OutputKind kind);

}  // namespace diorama
