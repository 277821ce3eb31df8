// Which model formats are read, by the endings of their files, in any letter case.
#pragma once

#include <filesystem>

#include "core/result.h"

namespace diorama {

/// In the order in which they are preferred, where a folder has one model in several.
enum class ModelFormat { obj, gltf, fbx, collada, ply, stl };

std::optional<ModelFormat> model_format_of(const std::filesystem::path& file);
/// Fails for a model of a format that is not read, and says what to export instead.
Status check_model_format(const std::filesystem::path& file);

}  // namespace diorama
