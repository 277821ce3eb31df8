// Recordings on disk: one line of JSON for each change and each tick, described in docs/recordings.md.
#pragma once

#include <fstream>

#include "formats/recording/recording.h"
#include "formats/scene_paths.h"

namespace diorama {

inline constexpr std::string_view recording_format = "diorama-recording";
inline constexpr int recording_version = 2;

/// Checks the file's content, not its extension.
bool is_recording_file(const std::filesystem::path& file);

/// A truncated file is read up to its last complete line. `spare_room` replaces a room that is found neither
/// at its recorded path nor beside the recording.
Result<Recording> read_recording(const std::filesystem::path& file, const std::filesystem::path& asset_folder,
                                 const std::filesystem::path& spare_room = {});

/// Writes a recording to its file as it grows, so that a crash loses none of it.
class RecordingWriter {
public:
    /// The part of a recording that is to be in the file.
    struct Extent {
        std::size_t entries = 0;
        std::size_t ticks = 0;
    };

    RecordingWriter(std::filesystem::path file, const std::filesystem::path& asset_folder);

    /// Appends what is new. On the first call, or if the extent has shrunk, replaces the file atomically.
    Status write(const Recording& recording, Extent extent);
    /// Marks the file as complete.
    Status finish(std::optional<std::uint64_t> last_hash);
    const std::filesystem::path& file() const { return file_; }

private:
    Status append_text();

    std::filesystem::path file_;
    ScenePaths paths_;
    std::ofstream stream_;
    Extent written_;
    std::string text_;  ///< Reused, so that a tick does not allocate.
};

}  // namespace diorama
