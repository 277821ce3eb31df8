#pragma once

#include <filesystem>
#include <string_view>

#include <gtest/gtest.h>

namespace diorama::test {

std::filesystem::path source_folder();
/// Other people's rooms, in `shared` beside the checkout. Tests that read it skip where it is absent.
std::filesystem::path shared_folder();

#define SKIP_WITHOUT_SHARED_FOLDER() \
    if (!std::filesystem::exists(diorama::test::shared_folder())) GTEST_SKIP() << "no shared folder"

/// A new empty folder, removed with its content at the end of its scope.
class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }
    /// Writes a file, and the folders that lead to it.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;

private:
    std::filesystem::path path_;
};

std::string read_bytes(const std::filesystem::path& file);

}  // namespace diorama::test
