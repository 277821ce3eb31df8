// Finds the files that a model refers to, even if their paths broke when it moved between machines.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace diorama {

class FileSearch {
public:
    using Path = std::filesystem::path;

    /// File names on disk that are not UTF-8, as after unzipping, are decoded with the model's `code_page`.
    FileSearch(Path model_folder, const std::string& code_page)
        : model_folder_(std::move(model_folder)), code_page_(code_page) {}

    /// Finds the regular file for a name that was written in a file in `folder`.
    std::optional<Path> find(std::string_view name, const Path& folder);
    /// Like `find`, but also searches nearby folders, and accepts another readable image extension.
    std::optional<Path> find_image(std::string_view name, const Path& folder);
    /// Finds a regular file directly in `folder`, allowing for differences in spelling.
    std::optional<Path> find_in(const Path& folder, std::string_view file_name);
    /// The image in `folder` with this name before its extension.
    std::optional<Path> find_image_by_stem(const Path& folder, std::string_view stem);
    /// The regular files in `folder`, sorted.
    const std::vector<Path>& files_in(const Path& folder) { return listing_of(folder).files.paths; }

private:
    struct Entries {
        std::vector<Path> paths;
        std::map<std::string, std::size_t> by_key;

        void index(std::string code_page);
        std::optional<Path> match(std::string_view name) const;
    };

    struct Listing {
        Entries files;
        Entries folders;
    };

    const Listing& listing_of(const Path& folder);
    std::optional<Path> follow(Path folder, const std::vector<std::string>& steps, std::size_t first);
    const std::vector<Path>& nearby_folders();

    Path model_folder_;
    const std::string& code_page_;
    std::map<Path, Listing> listings_;
    std::optional<std::vector<Path>> nearby_;
};

/// The reason to put after the name in a message, such as "was not found".
std::string_view why_not_found(std::string_view name);

}  // namespace diorama
