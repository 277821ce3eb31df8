#include "sim/output_check.h"

#include <algorithm>
#include <set>

#include "core/finish.h"
#include "formats/encoding.h"
#include "formats/json_file.h"
#include "formats/level_pack.h"
#include "formats/model_formats.h"
#include "formats/recording/recording_file.h"
#include "formats/scene_file.h"
#include "formats/text_file.h"
#include "world/world.h"

namespace diorama {
namespace {

bool is_source_of(const World& world, const std::filesystem::path& file) {
    std::set<std::filesystem::path> sources;
    if (const Room* room = world.room()) sources.insert(room->sources.begin(), room->sources.end());
    for (const Object* object : world.objects()) {
        sources.insert(object->model_file);
        for (const Coat& coat : coats_of(object->finish)) sources.insert(coat.image_file);
    }
    return std::any_of(sources.begin(), sources.end(), [&](const std::filesystem::path& source) {
        std::error_code ignored;
        return std::filesystem::equivalent(source, file, ignored);
    });
}

bool starts_as_json(const std::filesystem::path& file) {
    const auto head = read_start_of_text_file(file, 4096);
    const std::size_t first = head ? head->find_first_not_of(" \t\n") : std::string::npos;
    return first != std::string::npos && ((*head)[first] == '{' || (*head)[first] == '[');
}

/// A scene or a recording may have any ending of the user's own, since it is known by its content.
Status check_extension(const std::filesystem::path& file, OutputKind kind) {
    constexpr std::array<std::string_view, 6> usual{".json", ".zip", ".obj", ".png", ".jsonl", ".svg"};
    constexpr std::array<std::string_view, 6> formats{
        "a level is saved as JSON",
        "a pack is a zip file",
        "models are written as GLB or OBJ, plans as SVG, and tuning as a .h file",
        "pictures are written as PNG",
        "a recording is JSON Lines",
        "a plan is written as SVG"};
    constexpr std::array<std::string_view, 26> foreign{
        ".obj",   ".mtl", ".glb",  ".gltf", ".fbx",  ".dae", ".ply", ".stl", ".3ds",
        ".blend", ".usd", ".usdz", ".sh3f", ".sh3d", ".svg", ".pdf", ".png", ".jpg",
        ".jpeg",  ".gif", ".bmp",  ".tga",  ".webp", ".mp4", ".zip", ".xml"};
    const auto index = static_cast<std::size_t>(kind);
    const std::string extension = loose_key(path_text(file.extension()));
    const bool is_text = kind == OutputKind::scene || kind == OutputKind::recording;
    if (extension.empty() || extension == usual.at(index) ||
        (kind == OutputKind::model && extension == ".glb") ||
        (is_text && std::ranges::find(foreign, extension) == foreign.end()))
        return {};
    return fail("{}: {} cannot be written here: {}; end the name in {}", path_text(file), extension,
                formats.at(index), kind == OutputKind::model ? ".glb or .obj" : usual.at(index));
}

Status check_replaceable(const World& world, const std::filesystem::path& file, OutputKind kind) {
    const auto refuse = [&](std::string_view cause) {
        return fail("{}: {}; choose another name", path_text(file), cause);
    };
    if (is_source_of(world, file)) return refuse("the scene is made from this file");
    if (std::error_code error; std::filesystem::file_size(file, error) == 0 || error) return {};
    if (is_level_pack(file))
        return kind == OutputKind::pack ? Status() : refuse("this would write over a packed level");
    if (is_recording_file(file)) {
        if (kind == OutputKind::recording) return check_not_newer(file, recording_format, recording_version);
        return refuse("this would write over a recording");
    }
    if (is_scene_file(file) && starts_as_json(file)) {
        if (!version_of_file(file, scene_format))
            return refuse("this would write over a JSON file that is no scene");
        if (kind == OutputKind::scene) return {};
        return refuse("this would write over a saved scene");
    }
    const std::string extension = loose_key(path_text(file.extension()));
    if (kind != OutputKind::model && (model_format_of(file) || extension == ".mtl"))
        return refuse("this would write over a model");
    if (kind == OutputKind::recording) return refuse("this would write over a file that is no recording");
    if (kind == OutputKind::pack) return refuse("this would write over a file that is no packed level");
    return {};
}

}  // namespace

Status check_output(const World& world, const std::filesystem::path& file, OutputKind kind) {
    const Status replaceable = check_replaceable(world, file, kind);
    return replaceable ? check_extension(file, kind) : replaceable;
}

Status check_companion(const World& world, const std::filesystem::path& file) {
    return check_replaceable(world, file, OutputKind::model);
}

}  // namespace diorama
