// Stops a mistyped output file name from overwriting the user's room or scene.
#pragma once

#include <filesystem>

#include "core/result.h"

namespace diorama {

class World;

enum class OutputKind { scene, pack, model, picture, recording, plan };

/// Rejects an output file that has another format's extension, or that `world` was loaded from. Also refuses
/// to overwrite a level, JSON, recording, model or MTL file with a different kind of file.
Status check_output(const World& world, const std::filesystem::path& file, OutputKind kind);
/// Checks a material file or texture that is written beside a model, as `check_output` does.
Status check_companion(const World& world, const std::filesystem::path& file);

}  // namespace diorama
