#include "formats/assimp/assimp_reader.h"

#include <algorithm>
#include <cstring>
#include <sstream>

#include <assimp/Importer.hpp>
#include <assimp/commonMetaData.h>
#include <assimp/config.h>

#include "formats/assimp/assimp_scene.h"
#include "formats/obj/statements.h"
#include "formats/text_file.h"

namespace diorama::assimp {
namespace {

bool holds(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// From memory, so that assimp opens no file.
const aiScene& import_scene(Assimp::Importer& importer, const std::string& bytes, const char* ending,
                            std::string_view format) {
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    const aiScene* scene = importer.ReadFileFromMemory(bytes.data(), bytes.size(), 0, ending);
    if (scene != nullptr && scene->mRootNode != nullptr) return *scene;
    std::string cause = importer.GetErrorString();
    if (holds(cause, "bad_alloc")) throw std::bad_alloc();
    if (holds(cause, "old format version"))
        refuse_draft(
            "this is FBX 6 or older, which cannot be read; export it as FBX 2013 or later, or as glTF");
    const std::string made_up_name = fmt::format("$$$___magic___$$$.{}", ending);
    if (const std::size_t at = cause.find(made_up_name); at != std::string::npos)
        cause.replace(at, made_up_name.size(), "the file");
    std::ranges::replace_if(
        cause, [](unsigned char letter) { return letter < ' '; }, ' ');
    refuse_draft("it cannot be read as {}: it is damaged, cut short, or uses what assimp lacks ({})", format,
                 obj::trimmed(std::string_view(cause).substr(0, 200)));
}

template <typename Value>
Value metadata_or(const aiScene& scene, const char* key, Value fallback) {
    if (scene.mMetaData != nullptr) scene.mMetaData->Get(key, fallback);
    return fallback;
}

bool is_from_blender(const aiScene& scene) {
    return holds(metadata_or(scene, AI_METADATA_SOURCE_GENERATOR, aiString()).C_Str(), "Blender");
}

/// The files keep it in a float, where 0.01 is not quite 0.01.
std::optional<double> rounded_unit(double unit) {
    if (!(unit > 1e-9 && unit < 1e9)) return std::nullopt;
    const double scale = std::pow(10.0, 5 - std::floor(std::log10(unit)));
    return std::round(unit * scale) / scale;
}

/// A text PLY gets its line ends as assimp needs them.
std::string suited_ply(std::string bytes) {
    constexpr std::string_view last_word = "end_header";
    if (!holds(std::string_view(bytes).substr(0, bytes.find(last_word)), "format binary")) {
        bytes = normalize_text(std::move(bytes)) + '\n';
        bytes.erase(std::unique(bytes.begin(), bytes.end(),
                                [](char kept, char next) {
                                    return kept == '\n' && (next == '\n' || obj::is_blank(next));
                                }),
                    bytes.end());
    }
    if (!holds(bytes, last_word)) refuse_draft("not valid PLY, or cut short: it has no end_header");
    return bytes;
}

/// assimp takes binary data that starts with a line end for part of the header, and how much of it depends on
/// its version. An element of one byte, which nothing reads, is put in front of such data.
void pad_ply_data(std::string& bytes) {
    const std::size_t line_end = bytes.find('\n', bytes.find("end_header"));
    const std::size_t first_element = bytes.find("\nelement");
    if (line_end == std::string::npos || first_element > line_end) return;
    if (bytes[line_end + 1] != '\n' && bytes[line_end + 1] != '\r') return;
    // It knows only a few names, and refuses two elements of one name.
    const bool has_edges = holds(std::string_view(bytes).substr(0, line_end), "element edge");
    bytes.insert(line_end + 1, "x");
    bytes.insert(first_element,
                 fmt::format("\nelement {} 1\nproperty uchar padding", has_edges ? "material" : "edge"));
}

/// Binary STL is known only by its size. Its header is free text, which may well start with `solid`.
std::string suited_stl(std::string bytes) {
    std::uint32_t triangles = 0;
    if (bytes.size() >= 84) std::memcpy(&triangles, &bytes[80], sizeof triangles);
    const std::uint64_t size = 84 + std::uint64_t{50} * triangles;
    if (size == bytes.size()) return bytes;
    const std::string head = obj::lower_case(normalize_text(bytes.substr(0, 1024)));
    if (holds(head, "solid") && !holds(head.substr(0, 512), std::string_view("\0", 1))) {
        bytes = normalize_text(std::move(bytes));
        if (holds(bytes, "ENDSOLID")) bytes = obj::lower_case(bytes);
        if (!holds(bytes, "endsolid")) refuse_draft("the file is cut short: it has no endsolid");
        return bytes;
    }
    if (size > bytes.size())
        refuse_draft("not valid STL, or cut short: its header calls for {} bytes, and it has {}", size,
                     bytes.size());
    bytes.resize(size);  // Some exporters pad it.
    return bytes;
}

/// assimp trusts a PLY header's counts, and makes up what the file lacks.
void check_ply_counts(std::string_view bytes) {
    const std::size_t end = bytes.find("end_header");
    std::istringstream header{std::string(bytes.substr(0, end))};
    const auto size_of = [](const std::string& type) {
        if (holds(type, "char") || type.ends_with('8')) return 1;
        if (holds(type, "short") || type.ends_with("16")) return 2;
        return type == "double" || type.ends_with("64") ? 8 : 4;
    };
    double elements = 0;
    double faces = 0;
    double least_bytes = 0;
    double count = 0;  // Of the present element.
    for (std::string line; std::getline(header, line);) {
        std::istringstream words(line);
        std::string keyword;
        std::string second;
        words >> keyword >> second;
        if (keyword == "element" && words >> count) {
            elements += count;
            if (second == "face" || second == "tristrips") faces += count;
        } else if (std::string length, item, name; keyword == "property" && words >> length >> item >> name) {
            least_bytes +=
                count * (size_of(length) + (name.starts_with("vertex_ind") ? 3 * size_of(item) : 0));
        } else if (keyword == "property") {
            least_bytes += count * size_of(second);
        }
    }
    if (faces == 0) refuse_draft("no faces: it is a point cloud; export a mesh");
    if (faces > max_triangles) check_draft_size(0, max_triangles + 1);
    const std::string_view body = bytes.substr(std::min(bytes.find('\n', end), bytes.size() - 1) + 1);
    const bool is_text = holds(bytes.substr(0, end), "format ascii");
    if (is_text ? elements > static_cast<double>(std::ranges::count(body, '\n'))
                : least_bytes > static_cast<double>(body.size()))
        refuse_draft("the file is cut short: its header states {:.0f} vertices and faces", elements);
}

}  // namespace

SceneDraft read_fbx(const std::filesystem::path& file, const Allowance& allow) {
    Assimp::Importer importer;
    std::string bytes = read_model_bytes(file, "an FBX model", allow);
    if (!bytes.starts_with("Kaydara FBX Binary")) bytes = normalize_text(std::move(bytes));
    const aiScene& scene = import_scene(importer, bytes, "fbx", "FBX");
    SceneDraft draft = draft_of_scene(scene, {{true, is_from_blender(scene)}});
    constexpr UpAxis axes[2][3] = {{UpAxis::x, UpAxis::y, UpAxis::z},
                                   {UpAxis::minus_x, UpAxis::minus_y, UpAxis::minus_z}};
    const int axis = metadata_or(scene, "UpAxis", 1);
    if (axis >= 0 && axis < 3) draft.stated.up = axes[metadata_or(scene, "UpAxisSign", 1) < 0 ? 1 : 0][axis];
    // Its type differs between assimp's versions.
    draft.stated.unit = rounded_unit(
        metadata_or<double>(scene, "UnitScaleFactor", metadata_or(scene, "UnitScaleFactor", 1.0F)) / 100);
    draft.hint = draft.stated;
    return draft;
}

SceneDraft read_collada(const std::filesystem::path& file, const Allowance& allow) {
    Assimp::Importer importer;
    std::string text = normalize_text(read_model_bytes(file, "a COLLADA model", allow));
    // assimp fails on a list of numbers that starts with a space.
    text.erase(std::unique(text.begin(), text.end(),
                           [](char kept, char next) {
                               return kept == '>' && (next == ' ' || next == '\t' || next == '\n');
                           }),
               text.end());
    const aiScene& scene = import_scene(importer, text, "dae", "COLLADA");
    SceneDraft draft = draft_of_scene(scene, {{false, is_from_blender(scene)}});
    // The root takes the file's up axis to +Y, and its unit to metres.
    const aiMatrix4x4& root = scene.mRootNode->mTransformation;
    draft.stated = {rounded_unit(root.b1 + root.b2 + root.b3), root.b3 != 0   ? UpAxis::z
                                                               : root.b1 != 0 ? UpAxis::x
                                                                              : UpAxis::y};
    draft.hint = draft.stated;
    return draft;
}

SceneDraft read_ply(const std::filesystem::path& file, const Allowance& allow) {
    std::string bytes = suited_ply(read_model_bytes(file, "a PLY model", allow));
    check_ply_counts(bytes);
    pad_ply_data(bytes);
    Assimp::Importer importer;
    SceneDraft draft = draft_of_scene(import_scene(importer, bytes, "ply", "PLY"), {.has_materials = false});
    if (holds(std::string_view(bytes).substr(0, 200), "Blender")) draft.hint = {1.0, UpAxis::z};
    return draft;
}

SceneDraft read_stl(const std::filesystem::path& file, const Allowance& allow) {
    const std::string bytes = suited_stl(read_model_bytes(file, "an STL model", allow));
    Assimp::Importer importer;
    SceneDraft draft = draft_of_scene(import_scene(importer, bytes, "stl", "STL"),
                                      {.has_materials = false, .has_normals = false});
    draft.hint.up = UpAxis::z;
    if (holds(std::string_view(bytes).substr(0, 80), "Blender")) draft.hint.unit = 1;
    return draft;
}

}  // namespace diorama::assimp
