// What the window remembers from one run to the next. The format is in docs/controls.md.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <vector>

#include "core/result.h"
#include "formats/scene_file.h"

namespace diorama {

struct SavedSettings {
    std::vector<std::filesystem::path> recent_files;  ///< The latest first.
    ParameterValues parameters;
    std::map<std::string, ParameterValues> tunings;  ///< By the name that the user gave.

    void note_recent(const std::filesystem::path& file);
    bool operator==(const SavedSettings&) const = default;
};

/// In the system's usual folder; empty where the environment names none.
std::filesystem::path settings_file();
/// That folder, or one in it. Where it cannot be written to, the failure says what to do.
Status make_settings_folder(const std::filesystem::path& folder);

/// No file gives the defaults. A damaged one is renamed, so that saving does not destroy it; one of a newer
/// version is left as it is.
Result<SavedSettings> read_settings(const std::filesystem::path& file);
/// Reads, changes and writes, so that what another window has saved meanwhile is kept.
Status change_settings(const std::filesystem::path& file, const std::function<void(SavedSettings&)>& change);

}  // namespace diorama
