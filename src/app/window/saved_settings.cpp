#include "app/window/saved_settings.h"

#include <cstdlib>

#ifndef _WIN32
#include <unistd.h>
#endif

#include "formats/json_file.h"
#include "formats/text_file.h"
#include "formats/user_folder.h"

namespace diorama {
namespace {

constexpr std::string_view settings_format = "diorama-settings";
constexpr int settings_version = 1;
constexpr std::size_t most_recent_files = 10;

ParameterValues read_values(const JsonField& parent, std::string_view key) {
    ParameterValues values;
    for (const auto& [name, value] : parent.members(key)) values[name] = value.text();
    return values;
}

void read_fields(const JsonField& root, SavedSettings& settings) {
    settings.parameters = read_values(root, "parameters");
    for (const auto& tuning : root.members("tunings"))
        settings.tunings[tuning.first] = read_values(root["tunings"], tuning.first);
    for (const JsonField& entry : root.list("recent_files")) {
        if (settings.recent_files.size() == most_recent_files) break;
        settings.recent_files.push_back(path_from_text(entry.text()));
    }
}

}  // namespace

void SavedSettings::note_recent(const std::filesystem::path& file) {
    std::error_code ignored;
    const std::filesystem::path whole = absolute(file, ignored).lexically_normal();
    std::erase(recent_files, whole);
    recent_files.insert(recent_files.begin(), whole);
    if (recent_files.size() > most_recent_files) recent_files.resize(most_recent_files);
}

std::filesystem::path settings_file() {
    return user_folder().empty() ? std::filesystem::path() : user_folder() / "settings.json";
}

Status make_settings_folder(const std::filesystem::path& folder) {
    std::error_code error;
    create_directories(folder, error);
#ifndef _WIN32
    if (!error && access(folder.c_str(), W_OK) != 0) error = {errno, std::generic_category()};
#endif
    if (!error) return {};
    return fail(
        "{}: {}. To keep settings and unsaved work, set XDG_CONFIG_HOME to a folder that you can write to",
        path_text(folder), error.message());
}

Result<SavedSettings> read_settings(const std::filesystem::path& file) {
    SavedSettings settings;
    std::error_code error;
    if (!exists(file, error)) return settings;
    const Status status = read_json_file(file, settings_format, settings_version,
                                         [&](const JsonField& root) { read_fields(root, settings); });
    if (status) return settings;
    if (Status ours = check_not_newer(file, settings_format, settings_version); !ours) return ours.error();
    std::filesystem::path aside = std::filesystem::path(file) += ".unread";
    for (int number = 2; exists(aside, error); ++number)
        aside.replace_extension(fmt::format("unread{}", number));
    rename(file, aside, error);
    if (error) return status.error();
    return fail("{}; the file is set aside as {}", status.error().message, path_text(aside.filename()));
}

Status change_settings(const std::filesystem::path& file, const std::function<void(SavedSettings&)>& change) {
    const auto saved = read_settings(file);
    if (!saved) return saved.error();
    SavedSettings settings = *saved;
    change(settings);
    std::error_code ignored;
    if (settings == *saved && exists(file, ignored)) return {};

    Json recent = Json::array();
    for (const std::filesystem::path& each : settings.recent_files) recent.push_back(path_text(each));
    if (Status made = make_settings_folder(file.parent_path()); !made) return made;
    return write_json_file(file, settings_format, settings_version,
                           {{"recent_files", std::move(recent)},
                            {"parameters", settings.parameters},
                            {"tunings", settings.tunings}});
}

}  // namespace diorama
