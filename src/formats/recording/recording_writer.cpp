#include <cerrno>
#include <iterator>
#include <map>
#include <set>

#include <fmt/format.h>

#include "formats/recording/model_json.h"
#include "formats/recording/recording_file.h"
#include "formats/scene_json.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

struct ChangeToJson {
    const ScenePaths& paths;

    Json operator()(const recorded::ConsoleLine& command) const { return {{"do", command.line}}; }
    Json operator()(const recorded::Size& size) const { return {{"size", {size.pixels.x, size.pixels.y}}}; }
    Json operator()(const recorded::ItemModel& item) const {
        return {{"model", model_to_json(*item.model)}, {"file", path_text(item.file)}};
    }
    Json operator()(const recorded::OwnItems& own) const {
        return {{"own_items", catalogue_to_json(*own.items, {})}};
    }

    Json operator()(const recorded::NewRoom& room) const {
        Json line{{"new_room", scene_to_json({room.file, room.units}, paths)}};
        line["room_was"] = where_it_is(room.file);
        return line;
    }

    Json operator()(const recorded::NewScene& scene) const {
        Json line{{"open", scene_to_json(*scene.content, paths)}};
        if (!scene.file.empty()) line["file"] = paths.text_of(scene.file);
        line["room_was"] = where_it_is(scene.content->room_file);
        std::map<const Model*, std::size_t> places;
        for (const SceneObject& object : scene.content->objects) {
            if (!object.spec.model) continue;
            const auto [place, is_new] = places.try_emplace(object.spec.model.get(), places.size());
            if (is_new) line["models"].push_back({{"model", model_to_json(*object.spec.model)}});
            line["models"][place->second]["objects"].push_back(object.spec.name);
        }
        return line;
    }
    Json operator()(const recorded::LaterEdits& later) const {
        Json line{{"later_edits", Json::array()}};
        std::set<std::filesystem::path> written;
        for (const auto& [name, label, before, after] : *later.edits) {
            line["later_edits"].push_back({{"name", name},
                                           {"label", label},
                                           {"before", scene_to_json(before, paths)},
                                           {"after", scene_to_json(after, paths)}});
            for (const auto& [spec, parent] : after.objects) {
                if (!spec.model || !written.insert(spec.model_file).second) continue;
                line["models"].push_back(
                    {{"model", model_to_json(*spec.model)}, {"file", paths.text_of(spec.model_file)}});
            }
        }
        return line;
    }

    /// The whole path of a user's room, for when the recording is moved and the room is not.
    Json where_it_is(const std::filesystem::path& room) const {
        if (room.empty() || paths.text_of(room).starts_with("builtin:")) return {};
        std::error_code ignored;
        return path_text(std::filesystem::absolute(room, ignored).lexically_normal());
    }
};

}  // namespace

RecordingWriter::RecordingWriter(std::filesystem::path file, const std::filesystem::path& asset_folder)
    : file_(std::move(file)), paths_(file_, asset_folder) {}

Status RecordingWriter::write(const Recording& recording, Extent extent) {
    const bool anew =
        !stream_.is_open() || extent.entries < written_.entries || extent.ticks < written_.ticks;
    text_.clear();
    if (anew) {
        written_ = {};
        text_ = to_line({{"format", recording_format},
                         {"version", recording.is_version_1 ? 1 : recording_version}}) +
                '\n';
    }
    const auto add_ticks_until = [&](std::size_t end) {
        for (; written_.ticks < end; ++written_.ticks) {
            fmt::format_to(std::back_inserter(text_), "{{\"tick\":{},\"hash\":\"{:016x}\"}}\n",
                           written_.ticks + 1, recording.hashes[written_.ticks]);
        }
    };
    for (; written_.entries < extent.entries; ++written_.entries) {
        const Recording::Entry& entry = recording.entries[written_.entries];
        add_ticks_until(static_cast<std::size_t>(entry.tick));
        text_ += to_line(std::visit(ChangeToJson{paths_}, entry.change)) + '\n';
    }
    add_ticks_until(extent.ticks);
    if (!anew) return append_text();

    stream_.close();
    if (Status replaced = write_file(file_, text_); !replaced) return replaced;
    stream_.open(file_, std::ios::binary | std::ios::app);
    text_.clear();
    return append_text();
}

Status RecordingWriter::finish(std::optional<std::uint64_t> last_hash) {
    text_ =
        to_line({{"end", true}, {"hash", last_hash ? Json(fmt::format("{:016x}", *last_hash)) : Json()}}) +
        '\n';
    return append_text();
}

Status RecordingWriter::append_text() {
    if (stream_ << text_ << std::flush) return {};
    return fail("{}: cannot be written: {}", path_text(file_), std::generic_category().message(errno));
}

}  // namespace diorama
