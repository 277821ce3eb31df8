// The supported model formats, recognised by file extension in any letter case.
#pragma once

#include <filesystem>

#include "core/result.h"

namespace diorama {

/// In order of preference, for when a folder has one model in several formats.
enum class ModelFormat { obj, gltf, fbx, collada, ply, stl };

std::optional<ModelFormat> model_format_of(const std::filesystem::path& file);
/// Fails for an unsupported model format, and says what to export instead.
Status check_model_format(const std::filesystem::path& file);

}  // namespace diorama
