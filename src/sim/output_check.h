// Keeps a mistyped file name from destroying a person's room or scene.
#pragma once

#include <filesystem>

#include "core/result.h"

namespace diorama {

class World;

enum class OutputKind { scene, pack, model, picture, recording, plan };

/// Refuses a name that ends as another format's does, a file that `world` is made from, and a level, JSON,
/// recording, model or MTL file that another kind would replace.
Status check_output(const World& world, const std::filesystem::path& file, OutputKind kind);
/// The same for a material file or a texture that is written beside a model.
Status check_companion(const World& world, const std::filesystem::path& file);

}  // namespace diorama
