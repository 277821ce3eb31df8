#include "support/files.h"

#include <fstream>
#include <random>
#include <sstream>

namespace diorama::test {

std::filesystem::path source_folder() {
    // A cross-build's path names no drive, and a test may later move to another.
    static const std::filesystem::path folder = std::filesystem::absolute(DIORAMA_SOURCE_DIR);
    return folder;
}

std::filesystem::path shared_folder() {
    return source_folder().parent_path() / "shared";
}

ScratchFolder::ScratchFolder() {
    std::random_device entropy;
    do {
        path_ = std::filesystem::temp_directory_path() / ("diorama-test-" + std::to_string(entropy()));
    } while (!std::filesystem::create_directory(path_));
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(const std::filesystem::path& name, std::string_view bytes) const {
    auto file = path_ / name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

std::string read_bytes(const std::filesystem::path& file) {
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    return bytes.str();
}

}  // namespace diorama::test
