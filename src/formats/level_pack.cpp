#include "formats/level_pack.h"

#include <algorithm>

#include "core/finish.h"
#include "core/hasher.h"
#include "formats/encoding.h"
#include "formats/furniture_library.h"
#include "formats/model_file.h"
#include "formats/scene_paths.h"
#include "formats/text_file.h"
#include "formats/user_folder.h"
#include "formats/zip_archive.h"

namespace diorama {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view packed_scene = "level.json";
constexpr std::uint64_t most_packed_bytes = std::uint64_t{2} << 30U;
constexpr std::size_t most_packed_files = 50'000;

class Packer {
public:
    Packer(fs::path root, fs::path asset_folder) : root_(std::move(root)), assets_(std::move(asset_folder)) {}

    /// Adds a model with its materials and images, or an image alone, and changes `file` to where it is in
    /// the pack.
    Status add(fs::path& file, bool is_image) {
        if (file.empty() || is_built_in(file, assets_)) return {};
        const fs::path whole = is_library_piece(file) ? file.parent_path() : file;
        const auto [place, is_new] = places_.try_emplace(whole);
        if (is_new) {
            const std::size_t number =
                folders_.try_emplace(whole.parent_path(), folders_.size() + 1).first->second;
            const fs::path folder = fs::path("files") / std::to_string(number);
            place->second = root_ / folder / path_from_text(path_text(whole.filename()));
            if (Status added =
                    is_image ? add_file(whole, folder / whole.filename()) : add_sources(whole, folder);
                !added)
                return added;
        }
        file = whole == file ? place->second : place->second / file.filename();
        return {};
    }

    std::map<std::string, std::string> files;

private:
    Status add_sources(const fs::path& model, const fs::path& folder) {
        if (is_furniture_library(model)) return add_file(model, folder / model.filename());
        const auto read = read_model(model);
        if (!read) return read.error();
        for (const fs::path& named : read->sources) {
            const fs::path source = named.lexically_normal();
            fs::path inner = source.lexically_relative(model.parent_path());
            // What lies outside the model's folder goes where the reader looks for a file that has moved: a
            // material file beside the model, and an image in a folder of the name that it had.
            if (inner.empty() || *inner.begin() == "..") {
                const bool is_material = loose_key(path_text(source.extension())) == ".mtl";
                inner = (is_material ? "" : source.parent_path().filename()) / source.filename();
            }
            if (Status added = add_file(source, folder / inner); !added) return added;
        }
        return {};
    }

    Status add_file(const fs::path& source, const fs::path& name) {
        auto bytes = read_binary_file(source, most_packed_bytes);
        if (!bytes) return bytes.error();
        const auto [entry, is_new] = files.try_emplace(path_text(name));
        if (!is_new && entry->second != *bytes)
            return fail("{}: its model uses another file of this name; rename one", path_text(source));
        size_ += is_new ? bytes->size() : 0;
        entry->second = std::move(*bytes);
        if (size_ <= most_packed_bytes && files.size() < most_packed_files) return {};
        return fail("a pack holds up to {} GiB in {} files", most_packed_bytes >> 30U, most_packed_files);
    }

    fs::path root_;
    fs::path assets_;
    std::map<fs::path, fs::path> places_;
    std::map<fs::path, std::size_t> folders_;  ///< Models of one folder often share their images.
    std::uint64_t size_ = 0;
};

/// The folder of the archive that holds the scene, with its slash. It is not the top one where someone has
/// unpacked the level and zipped its folder.
std::optional<std::string> folder_of_scene(const ZipArchive& archive) {
    std::optional<std::string> shortest;
    for (const auto& [name, entry] : archive.entries()) {
        const std::string folder = name.substr(0, name.rfind('/') + 1);
        if (name.substr(folder.size()) == packed_scene && (!shortest || folder.size() < shortest->size()))
            shortest = folder;
    }
    return shortest;
}

}  // namespace

Result<std::string> pack_bytes(const fs::path& file, SceneFile scene, const fs::path& asset_folder) try {
    // Paths are written as if the pack were a folder.
    const fs::path root = ScenePaths(file, asset_folder).folder() / ".packed";
    Packer packer(root, asset_folder);
    std::vector<fs::path*> models{&scene.room_file, &scene.character.file};
    for (SceneObject& object : scene.objects) models.push_back(&object.spec.model_file);
    for (CatalogueEntry& entry : scene.catalogue.items) models.push_back(&entry.model_file);
    Status added;
    for (fs::path* model : models) {
        if (added) added = packer.add(*model, false);
    }
    for (SceneObject& object : scene.objects) {
        object.spec.finish = with_each_coat(object.spec.finish, [&](Coat& coat) {
            if (added) added = packer.add(coat.image_file, true);
        });
    }
    if (!added) return fail("{}: cannot be packed: {}", path_text(file), added.error().message);
    auto text = scene_file_text(root / packed_scene, scene, asset_folder, true);
    if (!text) return text;
    packer.files.emplace(packed_scene, std::move(*text));
    auto bytes = zip_bytes(packer.files);
    if (!bytes) return fail("{}: cannot be packed: {}", path_text(file), bytes.error().message);
    return bytes;
} catch (const std::bad_alloc&) {
    return fail("{}: there is not enough memory to pack it", path_text(file));
}

bool is_level_pack(const fs::path& file) {
    const auto head = read_start_of_text_file(file, 2);
    if (!head || *head != "PK") return false;
    const auto archive = ZipArchive::open(file);
    // A damaged one is taken at its name, so that the message tells of the damage.
    return archive ? folder_of_scene(*archive).has_value() : loose_key(path_text(file.extension())) == ".zip";
}

Result<fs::path> unpack_level(const fs::path& file) try {
    const auto archive = ZipArchive::open(file);
    if (!archive) return archive.error();
    const auto top = folder_of_scene(*archive);
    if (!top) return fail("{}: it holds no {}", path_text(file), packed_scene);
    std::uint64_t size = 0;
    for (const auto& [name, entry] : archive->entries()) size += std::min(entry.size, most_packed_bytes + 1);
    if (size > most_packed_bytes || archive->entries().size() > most_packed_files) {
        return fail("{}: it is over the limit of a pack, {} GiB in {} files", path_text(file),
                    most_packed_bytes >> 30U, most_packed_files);
    }

    // Packs with the same files share a folder, so saving a level again and again takes no more room.
    Hasher contents;
    std::map<std::string, std::string> files;
    for (const auto& [name, entry] : archive->entries()) {
        if (!name.starts_with(*top)) continue;
        auto bytes = archive->read(name, most_packed_bytes);
        if (!bytes) return bytes.error();
        const std::string inner = name.substr(top->size());
        if (inner != packed_scene) contents.add(std::string_view(inner), std::hash<std::string>()(*bytes));
        files.emplace(inner, std::move(*bytes));
    }
    std::error_code ignored;  // Writing into a folder tells what is wrong with it.
    const fs::path home =
        user_folder().empty() ? fs::temp_directory_path(ignored) / "diorama" : user_folder();
    const fs::path folder = home / "unpacked" / fmt::format("{:016x}", contents.value());
    for (const auto& [name, bytes] : files) {
        const fs::path target = folder / path_from_text(name).relative_path();
        if (const auto old = read_binary_file(target, bytes.size()); old && *old == bytes) continue;
        fs::create_directories(target.parent_path(), ignored);
        if (const Status written = write_file(target, bytes); !written)
            return fail("{}: cannot be unpacked: {}", path_text(file), written.error().message);
    }
    return folder / packed_scene;
} catch (const std::bad_alloc&) {
    return out_of_memory(file);
}

}  // namespace diorama
