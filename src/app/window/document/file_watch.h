#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace diorama {

/// Notices changes to files by looking at them now and then.
class FileWatch {
public:
    /// Takes the files as they are now for unchanged.
    explicit FileWatch(std::vector<std::filesystem::path> files = {});

    /// True once for each change, and only when two calls in a row have found the files the same:
    /// an exporter may still be writing them.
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
