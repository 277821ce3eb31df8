#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace diorama {

/// Detects changes to files by polling their sizes and modification times.
class FileWatch {
public:
    /// Uses the files' current state as the baseline.
    explicit FileWatch(std::vector<std::filesystem::path> files = {});

    /// Returns true once for each change. It waits until two calls in a row find the same state, since an
    /// exporter may still be writing the files.
    bool changed();

private:
    struct Stamp {
        std::filesystem::file_time_type written;
        std::uintmax_t size = 0;

        bool operator==(const Stamp&) const = default;
    };

    std::vector<Stamp> stamps() const;

    std::vector<std::filesystem::path> files_;
    std::vector<Stamp> reported_;
    std::vector<Stamp> last_seen_;
};

}  // namespace diorama
