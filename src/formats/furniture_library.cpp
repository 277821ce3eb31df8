#include "formats/furniture_library.h"

#include <algorithm>
#include <charconv>
#include <fstream>
#include <random>
#include <set>

#include "core/words.h"
#include "formats/java_properties.h"
#include "formats/obj/obj_reader.h"
#include "formats/obj/statements.h"
#include "formats/text_file.h"
#include "formats/zip_archive.h"

namespace diorama {
namespace {

namespace fs = std::filesystem;

constexpr const char* library_list = "PluginFurnitureCatalog.properties";
constexpr std::uint64_t most_list_bytes = std::uint64_t{16} << 20U;
/// For a model, its materials and its images together.
constexpr std::uint64_t most_piece_bytes = std::uint64_t{256} << 20U;
constexpr std::size_t most_piece_files = 2000;

std::string small_extension(const fs::path& file) {
    return obj::lower_case(path_text(file.extension()));
}

/// The keys of the list that end in one piece's `#NUMBER`.
class PieceFields {
public:
    PieceFields(const std::map<std::string, JavaProperty>& list, int number, const fs::path& library)
        : list_(list), number_(number), library_(library) {}

    std::string text(std::string_view key) const {
        const JavaProperty* property = find(key);
        return property != nullptr ? property->value : "";
    }

    Error fault(std::string_view key, std::string_view cause) const {
        const JavaProperty* property = find(key);
        return fail("{}/{}:{}: {}#{} {}; '{}' is left out", path_text(library_), library_list,
                    (property != nullptr ? property : find("name"))->line, key, number_, cause, text("name"));
    }

private:
    const JavaProperty* find(std::string_view key) const {
        const auto found = list_.find(fmt::format("{}#{}", key, number_));
        return found == list_.end() ? nullptr : &found->second;
    }

    const std::map<std::string, JavaProperty>& list_;
    int number_;
    const fs::path& library_;
};

/// From nine numbers, row by row.
std::optional<mat3> parse_model_rotation(std::string_view words) {
    mat3 rotation(1);
    if (words.empty()) return rotation;
    for (int i = 0; i < 9; ++i) {
        const auto number = parse_numbers(obj::take_word(words), 1);
        if (!number || std::abs(number->x) > 1.1) return std::nullopt;
        rotation[i % 3][i / 3] = static_cast<float>(number->x);
    }
    const bool turns = std::abs(std::abs(glm::determinant(rotation)) - 1) < 0.1F;
    return turns && obj::take_word(words).empty() ? std::optional(rotation) : std::nullopt;
}

Result<LibraryPiece> piece_of(const PieceFields& fields, const ZipArchive& archive) {
    LibraryPiece piece{.name = fields.text("name"), .category = fields.text("category")};
    // An id is `Creator#name`.
    const std::string id = fields.text("id");
    piece.key = as_item_id(id.empty() ? piece.name : id.substr(id.find('#') + 1));

    piece.model = fields.text("model");
    if (piece.model.starts_with('/')) piece.model.erase(0, 1);
    if (points_outside(piece.model) || piece.model.find(":/") != std::string::npos)
        return fields.fault("model", "points outside the archive");
    const auto entry = archive.entries().find(piece.model);
    if (entry == archive.entries().end()) return fields.fault("model", "is not in the archive");
    if (small_extension(path_from_text(piece.model)) != ".obj")
        return fields.fault("model", "is not an OBJ file");
    if (entry->second.size > most_piece_bytes)
        return fields.fault("model", fmt::format("unpacks to more than {} MiB", most_piece_bytes >> 20U));

    constexpr std::array<std::string_view, 3> extents{"width", "height", "depth"};
    for (int axis = 0; axis < 3; ++axis) {
        const auto centimetres = parse_numbers(fields.text(extents[axis]), 1);
        if (!centimetres || centimetres->x < 1e-3 || centimetres->x > 10'000)
            return fields.fault(extents[axis], "must be from 0.001 to 10000 cm");
        piece.size[axis] = static_cast<float>(centimetres->x / 100);
    }
    if (const std::string text = fields.text("elevation"); !text.empty()) {
        const auto centimetres = parse_numbers(text, 1);
        if (!centimetres || centimetres->x > 10'000)
            return fields.fault("elevation", "must be a number of at most 10000 cm");
        piece.elevation = static_cast<float>(std::max(centimetres->x / 100, 0.0));
    }
    const auto rotation = parse_model_rotation(fields.text("modelRotation"));
    if (!rotation) return fields.fault("modelRotation", "must be the nine numbers of a rotation");
    piece.rotation = *rotation;
    return piece;
}

Result<FurnitureLibrary> list_pieces(const ZipArchive& archive, const fs::path& file) {
    auto bytes = archive.read(library_list, most_list_bytes);
    if (!bytes) return bytes.error();
    const auto list = parse_java_properties(normalize_text(std::move(*bytes)));
    std::set<int> numbers;
    for (const auto& [key, property] : list) {
        int number = 0;
        if (key.starts_with("name#")) std::from_chars(key.data() + 5, key.data() + key.size(), number);
        if (key == fmt::format("name#{}", number)) numbers.insert(number);
    }

    FurnitureLibrary library;
    std::set<std::string> keys;
    for (const int number : numbers) {
        auto piece = piece_of({list, number, file}, archive);
        if (!piece) {
            library.warnings.push_back(piece.error().message);
            continue;
        }
        while (!keys.insert(piece->key).second) piece->key += fmt::format("_{}", number);
        library.pieces.push_back(std::move(*piece));
    }
    return library;
}

/// Libraries hold loose edges as faces of two corners, which the reader would take for damage.
void comment_out_loose_edges(std::string& text) {
    for (std::size_t at = 0; (at = text.find("\nf ", at)) != std::string::npos; ++at) {
        std::string_view corners = std::string_view(text).substr(at + 3);
        corners = corners.substr(0, corners.find_first_of("\r\n"));
        if (corners.ends_with('\\')) continue;
        for (int i = 0; i < 2; ++i) obj::take_word(corners);
        if (obj::take_word(corners).empty()) text[at + 1] = '#';
    }
}

/// One model with the materials and images of its folder, on the disk for as long as this lives.
class UnpackedModel {
public:
    UnpackedModel() = default;
    UnpackedModel(const UnpackedModel&) = delete;
    UnpackedModel& operator=(const UnpackedModel&) = delete;
    ~UnpackedModel() {
        std::error_code ignored;
        if (!scratch_.empty()) fs::remove_all(scratch_, ignored);
    }

    /// One level down, since images are also looked for beside a model's folder.
    fs::path root() const { return scratch_ / "library"; }

    Status unpack(const ZipArchive& archive, const std::string& model, const std::string& library) {
        const std::set<std::string> wanted{".mtl", ".png", ".jpg", ".jpeg", ".tga", ".bmp", ".gif"};
        const std::string folder = model.substr(0, model.rfind('/') + 1);
        std::vector<std::string> names;
        std::uint64_t total = 0;
        for (const auto& [name, entry] : archive.entries()) {
            if (!name.starts_with(folder)) continue;
            if (name != model && !wanted.contains(small_extension(path_from_text(name)))) continue;
            names.push_back(name);
            if (entry.size > most_piece_bytes - total || names.size() > most_piece_files) {
                return fail("{}: with '{}', the model unpacks to more than {} MiB or {} files", library, name,
                            most_piece_bytes >> 20U, most_piece_files);
            }
            total += entry.size;
        }

        std::error_code error;
        const fs::path scratch =
            fs::temp_directory_path(error) / fmt::format("diorama-{:08x}", std::random_device()());
        if (error || !fs::create_directory(scratch, error))
            return fail("{}: there is no temporary folder to unpack it in: {}", library, error.message());
        scratch_ = scratch;
        fs::permissions(scratch_, fs::perms::owner_all, error);
        for (const std::string& name : names) {
            auto bytes = archive.read(name, most_piece_bytes);
            if (!bytes) return bytes.error();
            if (name == model) comment_out_loose_edges(*bytes);
            const fs::path file = root() / path_from_text(name);
            fs::create_directories(file.parent_path(), error);
            if (!(std::ofstream(file, std::ios::binary) << *bytes << std::flush))
                return fail("{}: '{}' cannot be unpacked in {}", library, name, path_text(scratch_));
        }
        return {};
    }

private:
    fs::path scratch_;
};

/// Turns it as its library says and then to face -Z, and stretches it to the library's size.
void shape_piece(Model& model, const LibraryPiece& piece) {
    const mat3 turn = mat3(-1, 0, 0, 0, 1, 0, 0, 0, -1) * piece.rotation;
    Aabb turned;
    for (vec3& position : model.positions) turned.add(position = turn * position);
    const vec3 size = turned.size();
    vec3 stretch;
    for (int axis = 0; axis < 3; ++axis)
        stretch[axis] = size[axis] > 1e-6F * glm::length(size) ? piece.size[axis] / size[axis] : 0;
    for (vec3& position : model.positions) position = (position - turned.center()) * stretch;
    const vec3 normal_stretch = glm::mix(stretch, vec3(1), glm::equal(stretch, vec3(0)));
    for (vec3& normal : model.normals) normal = glm::normalize(turn * normal / normal_stretch);

    fit_bounds(model);
}

}  // namespace

std::string as_item_id(std::string_view text) {
    std::string id;
    for (const char letter : obj::lower_case(text)) {
        const bool kept = (letter >= 'a' && letter <= 'z') || obj::is_digit(letter) || (letter & 0x80) != 0;
        if (kept || (!id.empty() && id.back() != '_')) id += kept ? letter : '_';
    }
    if (id.ends_with('_')) id.pop_back();
    return id.empty() ? "item" : id;
}

bool is_furniture_library(const fs::path& file) {
    return small_extension(file) == ".sh3f";
}

bool is_library_piece(const fs::path& path) {
    std::error_code ignored;
    return is_furniture_library(path.parent_path()) && !fs::is_directory(path.parent_path(), ignored);
}

Result<FurnitureLibrary> read_furniture_library(const fs::path& file) {
    const auto archive = ZipArchive::open(file);
    if (!archive) return archive.error();
    return list_pieces(*archive, file);
}

Result<LoadedModel> read_library_piece(const fs::path& path) try {
    const fs::path file = path.parent_path();
    const std::string name = path_text(file);
    const auto archive = ZipArchive::open(file);
    if (!archive) return archive.error();
    const auto library = list_pieces(*archive, file);
    if (!library) return library.error();
    const std::string key = path_text(path.filename());
    const auto piece = std::ranges::find(library->pieces, key, &LibraryPiece::key);
    if (piece == library->pieces.end()) return fail("{}: it has no piece '{}'", name, key);

    UnpackedModel unpacked;
    if (const Status status = unpacked.unpack(*archive, piece->model, name); !status) return status.error();
    const auto as_in_library = [&, root = path_text(unpacked.root())](std::string message) {
        for (std::size_t at = 0; (at = message.find(root, at)) != std::string::npos; at += name.size())
            message.replace(at, root.size(), name);
        return message;
    };
    // Whatever wrote the piece, its library shows it as Sweet Home 3D does.
    Progress unwatched;
    auto raw =
        obj::read_obj(unpacked.root() / path_from_text(piece->model), unwatched, obj::MtlDialect::sweet_home);
    auto read = raw ? apply_units(std::move(*raw), {1.0, UpAxis::y}) : raw.error();
    if (!read) return Error{as_in_library(read.error().message)};
    for (const fs::path& source : read->sources) {
        const fs::path inner =
            source.lexically_normal().lexically_relative(unpacked.root().lexically_normal());
        if (inner.empty() || *inner.begin() == "..")
            return fail("{}: '{}' uses a file outside the archive", name, piece->model);
    }
    for (std::string& warning : read->warnings) warning = as_in_library(warning);
    read->sources = {file};
    shape_piece(read->model, *piece);
    return read;
} catch (const std::bad_alloc&) {
    return out_of_memory(path);
}

}  // namespace diorama
