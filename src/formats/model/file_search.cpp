#include "formats/model/file_search.h"

#include <algorithm>

#include "formats/encoding.h"
#include "formats/obj/statements.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view readable_extensions[] = {".png", ".jpg", ".jpeg", ".tga", ".bmp", ".webp"};

bool is_file(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

std::vector<std::string> steps_of(std::string_view path) {
    constexpr std::size_t max_path_bytes = 4096;
    std::vector<std::string> steps;
    while (!path.empty() && path.size() <= max_path_bytes) {
        const std::string_view step = path.substr(0, path.find_first_of("/\\"));
        if (!step.empty() && step != ".") steps.emplace_back(step);
        path.remove_prefix(std::min(step.size() + 1, path.size()));
    }
    return steps;
}

}  // namespace

void FileSearch::Entries::index(std::string code_page) {
    std::ranges::sort(paths);
    for (std::size_t i = 0; i < paths.size(); ++i) {
        const std::u8string name = paths[i].filename().u8string();
        by_key.emplace(loose_key(to_utf8({name.begin(), name.end()}, &code_page)), i);
    }
}

std::optional<fs::path> FileSearch::Entries::match(std::string_view name) const {
    const auto found = by_key.find(loose_key(name));
    return found != by_key.end() ? std::optional(paths[found->second]) : std::nullopt;
}

const FileSearch::Listing& FileSearch::listing_of(const Path& folder) {
    const auto [known, added] = listings_.try_emplace(folder);
    Listing& listing = known->second;
    if (!added) return listing;
    std::error_code error;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end; !error && entry != end;
         entry.increment(error)) {
        std::error_code ignored;
        if (entry->is_regular_file(ignored)) listing.files.paths.push_back(folder / entry->path().filename());
        if (entry->is_directory(ignored)) listing.folders.paths.push_back(folder / entry->path().filename());
    }
    listing.files.index(code_page_);
    listing.folders.index(code_page_);
    return listing;
}

std::optional<fs::path> FileSearch::find_in(const Path& folder, std::string_view file_name) {
    if (Path exact = folder / path_from_text(file_name); is_file(exact)) return exact;
    return listing_of(folder).files.match(file_name);
}

std::optional<fs::path> FileSearch::follow(Path folder, const std::vector<std::string>& steps,
                                           std::size_t first) {
    for (std::size_t i = first; i + 1 < steps.size(); ++i) {
        std::error_code ignored;
        const Path exact = folder / path_from_text(steps[i]);
        const auto next =
            fs::is_directory(exact, ignored) ? exact : listing_of(folder).folders.match(steps[i]);
        if (!next) return std::nullopt;
        folder = *next;
    }
    return find_in(folder, steps.back());
}

const std::vector<fs::path>& FileSearch::nearby_folders() {
    if (nearby_) return *nearby_;
    constexpr std::size_t max_folders = 64;  // The model may lie in a home folder.
    std::vector<Path>& nearby = nearby_.emplace();
    const auto add_children = [&](const Path& folder) {
        for (const Path& child : listing_of(folder).folders.paths) {
            if (nearby.size() < max_folders && !path_text(child.filename()).starts_with('.'))
                nearby.push_back(child);
        }
    };
    // Model sites and Maya projects keep their images in a folder beside the model's own.
    for (const Path& parent : {model_folder_, model_folder_ / ".."}) {
        for (const std::string_view name : {"textures", "maps", "sourceimages"}) {
            if (const auto folder = listing_of(parent).folders.match(name)) nearby.push_back(*folder);
        }
    }
    add_children(model_folder_);
    for (const Path& folder : std::vector(nearby)) add_children(folder);
    return nearby;
}

std::optional<fs::path> FileSearch::find(std::string_view name, const Path& folder) {
    const std::vector<std::string> steps = steps_of(name);
    if (steps.empty()) return std::nullopt;
    // A path to a network share is never tried: on Windows that alone would connect to its server.
    const bool remote = name.find_first_not_of("/\\") >= 2;
    if (const Path whole = path_from_text(name); !remote && whole.is_absolute() && is_file(whole))
        return whole;

    for (std::size_t first = 0; first < steps.size(); ++first) {
        if (auto found = follow(folder, steps, first)) return found;
        if (auto found = follow(model_folder_, steps, first)) return found;
    }
    return std::nullopt;
}

std::optional<fs::path> FileSearch::find_image_by_stem(const Path& folder, std::string_view stem) {
    for (const std::string_view extension : readable_extensions) {
        if (auto found = find_in(folder, std::string(stem).append(extension))) return found;
    }
    return std::nullopt;
}

std::optional<fs::path> FileSearch::find_image(std::string_view name, const Path& folder) {
    const std::vector<std::string> steps = steps_of(name);
    if (steps.empty()) return std::nullopt;
    const std::string stem = steps.back().substr(0, steps.back().rfind('.'));

    std::optional<Path> found = find(name, folder);
    for (std::size_t i = 0; !found && i < nearby_folders().size(); ++i)
        found = find_in(nearby_folders()[i], steps.back());
    if (found) {
        const std::string extension = obj::lower_case(path_text(found->extension()));
        if (!obj::is_one_of(extension, {".tif", ".tiff", ".dds", ".ktx2", ".exr"})) return found;
        return find_image_by_stem(found->parent_path(), stem).value_or(*found);
    }
    found = find_image_by_stem(folder, stem);
    for (std::size_t i = 0; !found && i < nearby_folders().size(); ++i)
        found = find_image_by_stem(nearby_folders()[i], stem);
    return found;
}

std::string_view why_not_found(std::string_view name) {
    const bool is_url = name.find("://") != std::string_view::npos && !name.starts_with("file:");
    return is_url ? "is not a local file, and nothing is downloaded" : "was not found";
}

}  // namespace diorama
