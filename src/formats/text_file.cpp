#include "formats/text_file.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <limits>
#include <memory>
#include <random>
#include <vector>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "formats/encoding.h"
#include "formats/file_kind.h"

namespace diorama {
namespace {

namespace fs = std::filesystem;

std::string size_text(std::uintmax_t bytes) {
    for (const auto& [shift, unit] : {std::pair{30U, "GiB"}, {20U, "MiB"}, {10U, "KiB"}}) {
        if (bytes >> shift != 0)
            return fmt::format("{:.4g} {}", static_cast<double>(bytes) / (1U << shift), unit);
    }
    return fmt::format("{} bytes", bytes);
}

Error nameless_file() {
    return fail("the name of a file cannot be empty");
}

std::error_code last_system_error() {
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

/// Opening a pipe or a device could wait, or read, for ever.
Result<std::uintmax_t> regular_file_size(const fs::path& file, std::uintmax_t max_bytes) {
    if (file.empty()) return nameless_file();
    std::error_code error;
    const fs::file_status status = fs::status(file, error);
    if (status.type() == fs::file_type::not_found) return fail("{}: no such file", path_text(file));
    if (fs::is_directory(status)) return fail("{}: this is a folder, not a regular file", path_text(file));
    if (!error && !fs::is_regular_file(status))
        return fail("{}: this is not a regular file", path_text(file));
    const std::uintmax_t size = error ? 0 : fs::file_size(file, error);
    if (error) return fail("{}: cannot be read: {}", path_text(file), error.message());
    if (size > max_bytes) {
        return fail("{}: the file has {} bytes, over the limit of {}", path_text(file), size,
                    size_text(max_bytes));
    }
    return size;
}

Result<std::string> read_first_bytes(const fs::path& file, std::uintmax_t count) {
    errno = 0;
    std::ifstream stream(file, std::ios::binary);
    if (!stream) return fail("{}: cannot be read: {}", path_text(file), last_system_error().message());
    std::string bytes;
    try {
        bytes.resize(count);
    } catch (const std::bad_alloc&) {
        return out_of_memory(file);
    }
    if (!stream.read(bytes.data(), static_cast<std::streamsize>(count))) {
        return fail("{}: the file changed or failed while it was read", path_text(file));
    }
    return bytes;
}

void unify_line_ends(std::string& text) {
    std::size_t read = text.find('\r');
    if (read == std::string::npos) return;
    std::size_t written = read;
    while (read < text.size()) {
        // A Windows file that went through text mode a second time has `\r\r\n`.
        const std::string_view rest = std::string_view(text).substr(read);
        read += rest.starts_with("\r\n") ? 2 : rest.starts_with("\r\r\n") ? 3 : 1;
        text[written++] = '\n';
        const std::size_t length = std::min(text.find('\r', read), text.size()) - read;
        std::memmove(text.data() + written, text.data() + read, length);
        written += length;
        read += length;
    }
    text.resize(written);
}

/// Creates the file, and returns once the bytes are on the disk.
std::error_code write_through(const fs::path& file, const FileContent& content) {
    errno = 0;
#ifdef _WIN32
    std::FILE* stream = _wfopen(file.c_str(), L"wb");
    const auto reach_disk = [&] { return _commit(_fileno(stream)) == 0; };
#else
    std::FILE* stream = std::fopen(file.c_str(), "wbx");
    const auto reach_disk = [&] { return fsync(fileno(stream)) == 0 || errno == EINVAL; };
#endif
    if (stream == nullptr) return last_system_error();
    const auto close = [](std::FILE* open) { return std::fclose(open); };
    std::unique_ptr<std::FILE, decltype(close)> guard(stream, close);
    std::error_code error;
    std::uint64_t position = 0;
    const WriteAt write = [&](std::uint64_t offset, std::string_view bytes) {
        if (error || bytes.empty()) return !error;
        if ((offset != position && std::fseek(stream, static_cast<long>(offset), SEEK_SET) != 0) ||
            std::fwrite(bytes.data(), bytes.size(), 1, stream) != 1)
            error = last_system_error();
        position = offset + bytes.size();
        return !error;
    };
    content.stream ? content.stream(write) : void(write(0, content.bytes));
    if (!error && (std::fflush(stream) != 0 || !reach_disk())) error = last_system_error();
    if (close(guard.release()) != 0 && !error) error = last_system_error();
    return error;
}

/// A file's new content, beside it under another name. It is removed unless it takes the file's place.
class Draft {
public:
    Draft() = default;
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() {
        std::error_code ignored;
        if (!draft_.empty()) fs::remove(draft_, ignored);
    }

    Status write(const FileContent& content) {
        if (content.file.empty()) return nameless_file();
        name_ = path_text(content.file);
        std::error_code ignored;
        const fs::file_status old = fs::status(content.file, ignored);
        const bool replaces = fs::exists(old);
        if (replaces && !fs::is_regular_file(old)) return refusal("it is not a regular file");
        if (replaces && (old.permissions() & fs::perms::owner_write) == fs::perms::none) {
            return refusal("it is read-only");
        }

        // Renaming onto a link would replace the link, and leave its file as it was.
        std::error_code error;
        target_ = replaces ? fs::canonical(content.file, error) : content.file;
        if (error) return refusal(error.message());
        draft_ = target_.parent_path() / fmt::format(".diorama-{:08x}.tmp", std::random_device()());
        error = write_through(draft_, content);
        if (error) return refusal(error.message());
        if (replaces) fs::permissions(draft_, old.permissions(), ignored);
        return {};
    }

    Status replace_target() {
        std::error_code error;
        fs::rename(draft_, target_, error);
        if (error) return refusal(error.message());
        draft_.clear();
        return {};
    }

private:
    Error refusal(std::string_view cause) const { return fail("{}: cannot be written: {}", name_, cause); }

    std::string name_;
    fs::path target_;
    fs::path draft_;
};

}  // namespace

std::string path_text(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return to_utf8({text.begin(), text.end()});
}

fs::path path_from_text(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

Result<std::string> read_binary_file(const fs::path& file, std::uintmax_t max_bytes) {
    const auto size = regular_file_size(file, max_bytes);
    if (!size) return size.error();
    return read_first_bytes(file, *size);
}

Result<std::string> read_text_file(const fs::path& file, std::uintmax_t max_bytes, std::string* code_page) {
    const auto size = regular_file_size(file, max_bytes);
    if (!size) return size.error();

    const auto head = read_first_bytes(file, std::min<std::uintmax_t>(*size, 1024));
    if (!head) return head.error();
    if (const auto kind = known_file_kind(*head))
        return fail("{}: wrong format: this is {}", path_text(file), *kind);
    if (to_utf8(*head).substr(0, 128).find('\0') != std::string::npos) {
        return fail("{}: wrong format: this is binary data, not text", path_text(file));
    }

    auto bytes = read_first_bytes(file, *size);
    if (!bytes) return bytes;
    std::string text = normalize_text(std::move(*bytes), code_page);
    if (const std::size_t zero = text.find('\0'); zero != std::string::npos) {
        return fail("{}:{}: a zero byte: the file is damaged, or is not text", path_text(file),
                    1 + std::count(text.data(), text.data() + zero, '\n'));
    }
    return text;
}

Result<std::string> read_start_of_text_file(const fs::path& file, std::uintmax_t max_bytes) {
    const auto size = regular_file_size(file, std::numeric_limits<std::uintmax_t>::max());
    if (!size) return size.error();
    auto bytes = read_first_bytes(file, std::min(*size, max_bytes));
    if (!bytes) return bytes;
    return normalize_text(std::move(*bytes));
}

std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    return line;
}

Error out_of_memory(const fs::path& file) {
    return fail("{}: there is not enough memory to load it", path_text(file));
}

std::string normalize_text(std::string bytes, std::string* code_page) {
    std::string text = to_utf8(std::move(bytes), code_page);
    // The end-of-file mark of DOS, and the end of a C string that was written with it.
    if (text.ends_with('\x1A') || text.ends_with('\0')) text.pop_back();
    unify_line_ends(text);
    return text;
}

Status write_file(const fs::path& file, std::string_view bytes) {
    const FileContent content{file, bytes};
    return write_files({&content, 1});
}

Status write_files(std::span<const FileContent> files) {
    std::vector<Draft> drafts(files.size());
    for (std::size_t i = 0; i < files.size(); ++i) {
        if (Status written = drafts[i].write(files[i]); !written) return written;
    }
    for (Draft& draft : drafts) {
        if (Status replaced = draft.replace_target(); !replaced) return replaced;
    }
    return {};
}

}  // namespace diorama
