#include "app/window/saved_settings.h"

#include <cstdlib>

#ifndef _WIN32
#include <unistd.h>
#endif

#include "formats/json_file.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

constexpr std::string_view settings_format = "diorama-settings";
constexpr int settings_version = 1;
constexpr std::size_t most_recent_files = 10;

std::filesystem::path under_variable(const char* name, const char* rest) {
    const char* folder = std::getenv(name);
    return folder != nullptr && *folder != '\0' ? std::filesystem::path(folder) / rest
                                                : std::filesystem::path();
}

std::vector<std::pair<std::string, JsonField>> members_of(const std::optional<JsonField>& field) {
    std::vector<std::pair<std::string, JsonField>> members;
    if (!field) return members;
    if (!field->json().is_object()) field->refuse("an object is expected here");
    for (const auto& item : field->json().items()) members.emplace_back(item.key(), (*field)[item.key()]);
    return members;
}

ParameterValues read_values(const std::optional<JsonField>& field) {
    ParameterValues values;
    for (const auto& [key, value] : members_of(field)) values[key] = value.text();
    return values;
}

void read_fields(const JsonField& root, SavedSettings& settings) {
    settings.parameters = read_values(root.find("parameters"));
    for (const auto& [name, values] : members_of(root.find("tunings")))
        settings.tunings[name] = read_values(values);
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
    std::filesystem::path chosen = under_variable("XDG_CONFIG_HOME", "diorama/settings.json");
    if (!chosen.empty()) return chosen;
#if defined(_WIN32)
    return under_variable("APPDATA", "diorama/settings.json");
#elif defined(__APPLE__)
    return under_variable("HOME", "Library/Application Support/diorama/settings.json");
#else
    return under_variable("HOME", ".config/diorama/settings.json");
#endif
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
    if (settings == *saved) return {};

    Json recent = Json::array();
    for (const std::filesystem::path& each : settings.recent_files) recent.push_back(path_text(each));
    if (Status made = make_settings_folder(file.parent_path()); !made) return made;
    return write_json_file(file, settings_format, settings_version,
                           {{"recent_files", std::move(recent)},
                            {"parameters", settings.parameters},
                            {"tunings", settings.tunings}});
}

}  // namespace diorama
