#include "app/window/document/file_watch.h"

#include <utility>

namespace diorama {

FileWatch::FileWatch(std::vector<std::filesystem::path> files)
    : files_(std::move(files)), reported_(stamps()), last_seen_(reported_) {}

std::vector<FileWatch::Stamp> FileWatch::stamps() const {
    std::vector<Stamp> result;
    for (const std::filesystem::path& file : files_) {
        std::error_code missing;  // The values given then are a stamp like any other.
        result.push_back({last_write_time(file, missing), file_size(file, missing)});
    }
    return result;
}

bool FileWatch::changed() {
    const std::vector<Stamp> now = stamps();
    const bool settled = std::exchange(last_seen_, now) == now;
    return settled && std::exchange(reported_, now) != now;
}

}  // namespace diorama
