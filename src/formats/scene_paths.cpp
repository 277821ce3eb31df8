#include "formats/scene_paths.h"

#include "formats/furniture_library.h"
#include "formats/json_file.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view builtin_prefix = "builtin:";

/// Links are followed, since `..` from a linked folder does not lead where it seems to.
fs::path without_links(const fs::path& path) {
    std::error_code error;
    const fs::path whole = fs::absolute(path, error);
    const fs::path real = fs::weakly_canonical(whole, error);
    return error ? whole.lexically_normal() : real;
}

}  // namespace

ScenePaths::ScenePaths(const fs::path& scene_file, const fs::path& asset_folder, fs::path saved_in)
    : folder_(without_links(scene_file).parent_path()),
      assets_(without_links(asset_folder)),
      saved_in_(std::move(saved_in)) {}

fs::path ScenePaths::read(const JsonField& field) const {
    std::string text = path_text(field.path());
    const bool builtin = text.starts_with(builtin_prefix);
    if (builtin) text.erase(0, builtin_prefix.size());
    fs::path here = ((builtin ? assets_ : folder_) / path_from_text(text)).lexically_normal();
    if (builtin || saved_in_.empty() || is_on_disk(here)) return here;
    const fs::path there = (saved_in_ / path_from_text(text)).lexically_normal();
    return is_on_disk(there) ? there : here;
}

std::string ScenePaths::text_of(const fs::path& file) const {
    const fs::path whole = without_links(file.parent_path() / ".") / file.filename();
    const fs::path in_assets = whole.lexically_relative(assets_);
    if (!in_assets.empty() && *in_assets.begin() != "..")
        return std::string(builtin_prefix) + path_text(in_assets);
    const fs::path relative = whole.lexically_relative(folder_);
    const std::string text = path_text(relative.empty() ? whole : relative);
    return text.starts_with(builtin_prefix) ? "./" + text : text;
}

bool is_on_disk(const fs::path& file) {
    std::error_code ignored;
    return fs::is_regular_file(is_library_piece(file) ? file.parent_path() : file, ignored);
}

bool is_built_in(const fs::path& file, const fs::path& asset_folder) {
    const fs::path inner = without_links(file).lexically_relative(without_links(asset_folder));
    return !inner.empty() && *inner.begin() != "..";
}

}  // namespace diorama
