// Finds the file that a name in a model means, after it has moved between machines.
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

    /// Names on the disk that are not UTF-8, as after unzipping, are read in the model's `code_page`.
    FileSearch(Path model_folder, const std::string& code_page)
        : model_folder_(std::move(model_folder)), code_page_(code_page) {}

    /// A regular file, for a name that was written in a file in `folder`.
    std::optional<Path> find(std::string_view name, const Path& folder);
    /// The same, or one that differs only in having the extension of an image that can be read.
    std::optional<Path> find_image(std::string_view name, const Path& folder);
    /// A regular file right in `folder`, however its name is spelled.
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

/// For a message, after the name.
std::string_view why_not_found(std::string_view name);

}  // namespace diorama
