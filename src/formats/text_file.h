// Reads text files in any encoding, and writes files atomically.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string_view>

#include "core/result.h"

namespace diorama {

/// The text of a regular file as UTF-8 with `\n` line ends, whatever its BOM, encoding and line ends. A file
/// larger than `max_bytes` is rejected without being read. The error for a file of another known format names
/// that format. For `code_page`, see `to_utf8`.
Result<std::string> read_text_file(const std::filesystem::path& file, std::uintmax_t max_bytes,
                                   std::string* code_page = nullptr);

/// Like `read_text_file`, but reads only the first `max_bytes`, and accepts any size or format.
Result<std::string> read_start_of_text_file(const std::filesystem::path& file, std::uintmax_t max_bytes);

/// Converts bytes in memory to UTF-8 with `\n` line ends, as `read_text_file` does.
std::string normalize_text(std::string bytes, std::string* code_page = nullptr);
/// Removes the first line from `text`, and returns it without its line end.
std::string_view take_line(std::string_view& text);
Error out_of_memory(const std::filesystem::path& file);

/// Replaces the file atomically, so that a failure or a crash leaves the old file intact.
Status write_file(const std::filesystem::path& file, std::string_view bytes);

/// Writes bytes at an offset in a file. Returns false once a write has failed, after which all writes fail.
using WriteAt = std::function<bool(std::uint64_t offset, std::string_view bytes)>;

struct FileContent {
    std::filesystem::path file;
    std::string_view bytes;
    /// If set, this writes the content instead of `bytes`, so that it need not all be in memory at once.
    std::function<void(const WriteAt&)> stream;
};

/// Like `write_file`, for files that belong together: none is replaced until all have been written.
Status write_files(std::span<const FileContent> files);

/// The raw bytes of a regular file. A file larger than `max_bytes` is rejected without being read.
Result<std::string> read_binary_file(const std::filesystem::path& file, std::uintmax_t max_bytes);

/// A path as valid UTF-8 with forward slashes, for messages and for files.
std::string path_text(const std::filesystem::path& path);
/// The path that some UTF-8 text names, whatever the system's own encoding.
std::filesystem::path path_from_text(std::string_view text);

}  // namespace diorama
