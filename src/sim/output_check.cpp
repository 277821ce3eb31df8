#include "sim/output_check.h"

#include <set>

#include "formats/encoding.h"
#include "formats/json_file.h"
#include "formats/recording/recording_file.h"
#include "formats/scene_file.h"
#include "formats/text_file.h"
#include "world/world.h"

namespace diorama {
namespace {

bool is_source_of(const World& world, const std::filesystem::path& file) {
    std::set<std::filesystem::path> sources;
    if (const Room* room = world.room()) sources.insert(room->sources.begin(), room->sources.end());
    for (const Object* object : world.objects()) sources.insert(object->model_file);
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

}  // namespace

Status check_output(const World& world, const std::filesystem::path& file, OutputKind kind) {
    const auto refuse = [&](std::string_view cause) {
        return fail("{}: {}; choose another name", path_text(file), cause);
    };
    if (is_source_of(world, file)) return refuse("the scene is made from this file");
    if (std::error_code error; std::filesystem::file_size(file, error) == 0 || error) return {};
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
    if (kind != OutputKind::model && (extension == ".obj" || extension == ".mtl"))
        return refuse("this would write over a model");
    if (kind == OutputKind::recording) return refuse("this would write over a file that is no recording");
    return {};
}

}  // namespace diorama
