// What the window remembers from one run to the next. The format is in docs/controls.md.
#pragma once

#include <filesystem>
#include <vector>

#include "core/result.h"

namespace diorama {

struct SavedSettings {
    std::vector<std::filesystem::path> recent_files;  ///< The latest first.

    void note_recent(const std::filesystem::path& file);
};

/// In the system's usual folder; empty where the environment names none.
std::filesystem::path settings_file();

/// No file gives the defaults. One that cannot be used is renamed, so that saving does not destroy it.
Result<SavedSettings> read_settings(const std::filesystem::path& file);
Status write_settings(const std::filesystem::path& file, const SavedSettings& settings);

}  // namespace diorama
