#include <algorithm>
#include <charconv>
#include <map>

#include "formats/file_kind.h"
#include "formats/recording/model_json.h"
#include "formats/recording/recording_file.h"
#include "formats/scene_json.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t largest_recording_bytes = 512U << 20U;
constexpr double largest_picture_side = 65'536;

std::uint64_t read_hash(const JsonField& field) {
    const std::string text = field.text();
    std::uint64_t hash = 0;
    const char* end = text.data() + text.size();
    if (text.size() != 16 || std::from_chars(text.data(), end, hash, 16).ptr != end)
        field.refuse("must be 16 hexadecimal digits");
    return hash;
}

/// Without the piece of a line that a crash leaves, which may even end inside a letter.
std::string whole_lines(std::string bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
        bytes = normalize_text(std::move(bytes));
    const std::size_t last_end = bytes.find_last_of("\r\n");
    if (last_end != std::string::npos && !Json::accept(std::string_view(bytes).substr(last_end)))
        bytes.resize(last_end + 1);
    return normalize_text(std::move(bytes));
}

class RecordingReader {
public:
    RecordingReader(const fs::path& file, const fs::path& asset_folder, fs::path spare_room)
        : paths_(file, asset_folder), spare_room_(std::move(spare_room)), recording_{.file = file} {}

    void read_line(const JsonField& field, std::size_t line) {
        if (!std::exchange(begun_, true)) {
            check_format(field, recording_format, recording_version);
            recording_.is_version_1 = field["version"].json() == 1;
            return;
        }
        if (ended_) field.refuse("this comes after the recording's end");
        const auto ticks = static_cast<std::int64_t>(recording_.hashes.size());
        if (const auto tick = field.find("tick")) {
            if (tick->json() != ticks + 1)
                tick->refuse(fmt::format("must be {}: a line is missing or doubled", ticks + 1));
            recording_.hashes.push_back(read_hash(field["hash"]));
            recording_.hash_lines.push_back(line);
        } else if (field.find("end")) {
            ended_ = true;
            if (const auto hash = field.find("hash")) recording_.last_hash = read_hash(*hash);
        } else {
            recording_.entries.push_back({ticks, read_change(field), line});
        }
    }

    Result<Recording> finish() {
        if (!begun_) return fail("{}: the file is empty", path_text(recording_.file));
        recording_.cut_short = !ended_;
        return std::move(recording_);
    }

private:
    recorded::Change read_change(const JsonField& field) const {
        if (const auto command = field.find("do")) return recorded::ConsoleLine{command->text()};
        if (const auto size = field.find("size")) {
            const std::vector<JsonField> sides = size->elements();
            if (sides.size() != 2) size->refuse("must be a width and a height");
            return recorded::Size{
                {sides[0].number(1, largest_picture_side), sides[1].number(1, largest_picture_side)}};
        }
        if (const auto model = field.find("model"))
            return recorded::ItemModel{path_from_text(field["file"].text()), model_from_json(*model)};
        if (const auto own = field.find("own_items"))
            return recorded::OwnItems{std::make_shared<const CatalogueFile>(catalogue_from_json(*own, {}))};
        if (const auto room = field.find("new_room")) {
            const SceneFile scene = scene_from_json(*room, paths_);
            if (scene.room_file.empty()) room->refuse("names no file");
            return recorded::NewRoom{find_room(scene.room_file, field), scene.room_units};
        }
        if (field.find("later_edits")) return read_later_edits(field);
        if (!field.find("open")) field.refuse("this line is neither a tick nor a change");
        return read_scene(field);
    }

    recorded::LaterEdits read_later_edits(const JsonField& field) const {
        std::map<fs::path, ModelPtr> models;
        for (const JsonField& entry : field.list("models"))
            models[paths_.read(entry["file"])] = model_from_json(entry["model"]);
        std::vector<recorded::LaterEdits::Edit> edits;
        for (const JsonField& entry : field.list("later_edits")) {
            edits.push_back({entry["name"].text(), entry["label"].text(),
                             scene_part_from_json(entry["before"], paths_),
                             scene_part_from_json(entry["after"], paths_)});
            for (SceneObject& object : edits.back().after.objects)
                object.spec.model = models[object.spec.model_file];
        }
        return {std::make_shared<const decltype(edits)>(std::move(edits))};
    }

    recorded::NewScene read_scene(const JsonField& field) const {
        SceneFile scene = scene_from_json(field["open"], paths_);
        if (!scene.room_file.empty()) scene.room_file = find_room(scene.room_file, field);
        std::map<std::string, ModelPtr> models;
        for (const JsonField& entry : field.list("models")) {
            const ModelPtr model = model_from_json(entry["model"]);
            for (const JsonField& name : entry["objects"].elements()) models[name.text()] = model;
        }
        for (SceneObject& object : scene.objects) {
            if (object.spec.kind == Kind::model) object.spec.model = models[object.spec.name];
        }
        const auto file = field.find("file");
        return {file ? paths_.read(*file) : fs::path(), std::make_shared<const SceneFile>(std::move(scene))};
    }

    fs::path find_room(const fs::path& room, const JsonField& field) const {
        const auto was = field.find("room_was");
        for (const fs::path& place : {room, was ? path_from_text(was->text()) : room,
                                      recording_.file.parent_path() / room.filename(), spare_room_}) {
            if (std::error_code ignored; fs::is_regular_file(place, ignored)) return place;
        }
        field.refuse(fmt::format("its room {} is not there; put it beside the recording, or give it as FILE",
                                 path_text(room)));
    }

    ScenePaths paths_;
    fs::path spare_room_;
    Recording recording_;
    bool begun_ = false;
    bool ended_ = false;
};

}  // namespace

bool is_recording_file(const fs::path& file) {
    const auto head = read_start_of_text_file(file, 4096);
    const std::size_t name = head ? head->find(fmt::format("\"{}\"", recording_format)) : std::string::npos;
    // Only on the first line: further on, it could be an object's name in a scene.
    return name != std::string::npos && name < head->find('\n', head->find_first_not_of(" \t\n"));
}

Result<Recording> read_recording(const fs::path& file, const fs::path& asset_folder,
                                 const fs::path& spare_room) {
    auto bytes = read_binary_file(file, largest_recording_bytes);
    if (!bytes) return bytes.error();
    if (!bytes->empty() && !is_recording_file(file)) {
        const std::string_view kind =
            is_scene_file(file) ? "a saved scene" : known_file_kind(*bytes).value_or("");
        if (!kind.empty()) return fail("{}: this is {}, not a recording", path_text(file), kind);
        return fail("{}:1: this is not a {} file", path_text(file), recording_format);
    }
    const std::string text = whole_lines(std::move(*bytes));

    RecordingReader reader(file, asset_folder, spare_room);
    std::size_t number = 0;
    for (std::string_view rest = text; !rest.empty(); ++number) {
        const std::string line(take_line(rest));
        if (line.find_first_not_of(" \t") == std::string::npos) continue;
        const Status status = read_json_text(
            line, file, number, [&](const JsonField& field) { reader.read_line(field, number + 1); });
        if (!status) return status.error();
    }
    return reader.finish();
}

}  // namespace diorama
