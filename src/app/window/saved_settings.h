// Reads and writes the user's settings file. docs/controls.md describes the format.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <vector>

#include "core/result.h"
#include "formats/scene_file.h"

namespace diorama {

struct SavedSettings {
    std::vector<std::filesystem::path> recent_files;  ///< Newest first.
    ParameterValues parameters;
    std::map<std::string, ParameterValues> tunings;  ///< By the name that the user gave.

    void note_recent(const std::filesystem::path& file);
    bool operator==(const SavedSettings&) const = default;
};

/// The path of the settings file, in the system's configuration folder. Empty if the environment names none.
std::filesystem::path settings_file();
/// Creates the settings folder or a subfolder. If it is not writable, the error says what to do.
Status make_settings_folder(const std::filesystem::path& folder);

/// Returns the defaults if there is no file. A damaged file is renamed, so that saving does not destroy it. A
/// file from a newer version is left untouched.
Result<SavedSettings> read_settings(const std::filesystem::path& file);
/// Rereads the file, applies `change` and writes it back, so that other windows' changes are kept.
Status change_settings(const std::filesystem::path& file, const std::function<void(SavedSettings&)>& change);

}  // namespace diorama
