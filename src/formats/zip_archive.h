#pragma once

#include <filesystem>
#include <map>
#include <memory>

#include "core/result.h"

struct zip;

namespace diorama {

/// A zip file, open for reading. No entry's name can lead outside the folder that it is unpacked in.
class ZipArchive {
public:
    struct Entry {
        std::uint64_t index = 0;
        std::uint64_t size = 0;  ///< The unpacked size, as the archive states it.
    };

    /// Fails on an archive with an entry that points outside it.
    static Result<ZipArchive> open(const std::filesystem::path& file);

    /// By name, with forward slashes. Folders are left out.
    const std::map<std::string, Entry>& entries() const { return entries_; }
    /// Reads one entry. Fails if it is larger than `max_bytes`, or unpacks to more than its stated size.
    Result<std::string> read(const std::string& name, std::uint64_t max_bytes) const;

private:
    std::string file_;
    std::shared_ptr<zip> archive_;
    std::map<std::string, Entry> entries_;
};

/// Builds a zip file in memory. `files` maps names, with forward slashes, to contents.
Result<std::string> zip_bytes(const std::map<std::string, std::string>& files);

/// Whether a name with forward slashes is absolute, names a drive, or has a `..` component.
bool points_outside(std::string_view entry_name);

}  // namespace diorama
