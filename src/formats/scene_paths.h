// Converts the paths stored in a scene or recording. They are relative to that file, or to the asset folder
// after `builtin:`.
#pragma once

#include <filesystem>
#include <string>

namespace diorama {

class JsonField;

class ScenePaths {
public:
    /// If a file is not found relative to `scene_file`, it is looked for relative to `saved_in`, the folder
    /// where the scene was saved.
    ScenePaths(const std::filesystem::path& scene_file, const std::filesystem::path& asset_folder,
               std::filesystem::path saved_in = {});

    const std::filesystem::path& folder() const { return folder_; }

    /// Reads a stored path, and makes it absolute.
    std::filesystem::path read(const JsonField& field) const;
    std::string text_of(const std::filesystem::path& file) const;

private:
    std::filesystem::path folder_;
    std::filesystem::path assets_;
    std::filesystem::path saved_in_;
};

/// Whether the file exists. For a library piece, whether its library does.
bool is_on_disk(const std::filesystem::path& file);
/// Whether the file is one of the program's own assets.
bool is_built_in(const std::filesystem::path& file, const std::filesystem::path& asset_folder);

}  // namespace diorama
