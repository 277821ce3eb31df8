// Paths as a scene or a recording spells them: from that file, or from the assets after `builtin:`.
#pragma once

#include <filesystem>
#include <string>

namespace diorama {

class JsonField;

class ScenePaths {
public:
    ScenePaths(const std::filesystem::path& scene_file, const std::filesystem::path& asset_folder);

    /// A whole path.
    std::filesystem::path read(const JsonField& field) const;
    std::string text_of(const std::filesystem::path& file) const;

private:
    std::filesystem::path folder_;
    std::filesystem::path assets_;
};

/// Whether the file is one of the program's own.
bool is_built_in(const std::filesystem::path& file, const std::filesystem::path& asset_folder);

}  // namespace diorama
