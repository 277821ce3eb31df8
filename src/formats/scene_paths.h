// Paths as a scene or a recording spells them: from that file, or from the assets after `builtin:`.
#pragma once

#include <filesystem>
#include <string>

namespace diorama {

class JsonField;

class ScenePaths {
public:
    /// A file that is not where its path leads is looked for from `saved_in`, the folder that the scene was
    /// in.
    ScenePaths(const std::filesystem::path& scene_file, const std::filesystem::path& asset_folder,
               std::filesystem::path saved_in = {});

    const std::filesystem::path& folder() const { return folder_; }

    /// A whole path.
    std::filesystem::path read(const JsonField& field) const;
    std::string text_of(const std::filesystem::path& file) const;

private:
    std::filesystem::path folder_;
    std::filesystem::path assets_;
    std::filesystem::path saved_in_;
};

/// Whether the file is there, or the library that it is a piece of.
bool is_on_disk(const std::filesystem::path& file);
/// Whether the file is one of the program's own.
bool is_built_in(const std::filesystem::path& file, const std::filesystem::path& asset_folder);

}  // namespace diorama
