// Text files as people save them.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string_view>

#include "core/result.h"

namespace diorama {

/// The text of a regular file as UTF-8 with `\n` line ends, whatever its BOM, encoding and line ends.
/// A file of more than `max_bytes` is refused unread, and one of a known other format is named as such.
/// `code_page` is that of `to_utf8`.
Result<std::string> read_text_file(const std::filesystem::path& file, std::uintmax_t max_bytes,
                                   std::string* code_page = nullptr);

/// Only its first `max_bytes`, of a file of any size or kind.
Result<std::string> read_start_of_text_file(const std::filesystem::path& file, std::uintmax_t max_bytes);

/// The same clean-up for bytes that came from elsewhere.
std::string normalize_text(std::string bytes, std::string* code_page = nullptr);
/// Takes the first line off the text, and gives it without its end.
std::string_view take_line(std::string_view& text);
Error out_of_memory(const std::filesystem::path& file);

/// Replaces the file in one step, so that a failure or a kill leaves the old one whole.
Status write_file(const std::filesystem::path& file, std::string_view bytes);

/// Puts bytes at an offset of a file. False once that has failed, after which more are in vain.
using WriteAt = std::function<bool(std::uint64_t offset, std::string_view bytes)>;

struct FileContent {
    std::filesystem::path file;
    std::string_view bytes;
    /// If set, it writes the content instead, which then need not be in memory all at once.
    std::function<void(const WriteAt&)> stream;
};

/// The same for files that belong together: none is replaced until all are on the disk.
Status write_files(std::span<const FileContent> files);

/// The bytes of a regular file as they are. A file of more than `max_bytes` is refused unread.
Result<std::string> read_binary_file(const std::filesystem::path& file, std::uintmax_t max_bytes);

/// A path as valid UTF-8 with forward slashes, for messages and for files.
std::string path_text(const std::filesystem::path& path);
/// The path that some UTF-8 text names, whatever the system's own encoding.
std::filesystem::path path_from_text(std::string_view text);

}  // namespace diorama
