#include "formats/zip_archive.h"

#include <algorithm>

#include <zip.h>

#include "formats/text_file.h"

namespace diorama {

bool points_outside(std::string_view entry_name) {
    return entry_name.starts_with('/') || entry_name.substr(0, 2).ends_with(':') ||
           fmt::format("/{}/", entry_name).find("/../") != std::string::npos;
}

Result<std::string> zip_bytes(const std::map<std::string, std::string>& files) {
    const std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> memory(
        zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
    std::unique_ptr<zip, void (*)(zip*)> archive(
        memory ? zip_open_from_source(memory.get(), ZIP_TRUNCATE, nullptr) : nullptr, zip_discard);
    if (!archive) return fail("there is not enough memory");
    zip_source_keep(memory.get());  // The archive frees it too.
    for (const auto& [name, bytes] : files) {
        zip_source_t* source = zip_source_buffer(archive.get(), bytes.data(), bytes.size(), 0);
        const zip_int64_t index = zip_file_add(archive.get(), name.c_str(), source, ZIP_FL_ENC_UTF_8);
        if (index < 0) {
            zip_source_free(source);
            return fail("{}: {}", name, zip_strerror(archive.get()));
        }
        // The default, the strongest, takes ten times as long on a large room.
        zip_set_file_compression(archive.get(), static_cast<zip_uint64_t>(index), ZIP_CM_DEFLATE, 3);
        // One date for all, so that the same files give the same bytes.
        constexpr std::time_t year_2020 = 1'577'880'000;
        zip_file_set_mtime(archive.get(), static_cast<zip_uint64_t>(index), year_2020, 0);
    }
    if (zip_close(archive.get()) != 0) return fail("{}", zip_strerror(archive.get()));
    std::ignore = archive.release();

    zip_stat_t stat;
    if (zip_source_stat(memory.get(), &stat) != 0 || zip_source_open(memory.get()) != 0)
        return fail("there is not enough memory");
    std::string bytes(stat.size, '\0');
    zip_source_read(memory.get(), bytes.data(), bytes.size());
    zip_source_close(memory.get());
    return bytes;
}

Result<ZipArchive> ZipArchive::open(const std::filesystem::path& file) {
    ZipArchive result;
    result.file_ = path_text(file);
    if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored))
        return fail("{}: no such file", result.file_);
    int code = 0;
    // libzip takes UTF-8 on Windows, and the name's own bytes elsewhere.
    zip* const archive = zip_open(reinterpret_cast<const char*>(file.u8string().c_str()), ZIP_RDONLY, &code);
    if (archive == nullptr) {
        zip_error_t error;
        zip_error_init_with_code(&error, code);
        const Error fault = fail("{}: cannot be read: {}", result.file_, zip_error_strerror(&error));
        zip_error_fini(&error);
        return fault;
    }
    result.archive_.reset(archive, zip_discard);

    const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(archive, 0));
    for (zip_uint64_t index = 0; index < count; ++index) {
        zip_stat_t stat;
        if (zip_stat_index(archive, index, 0, &stat) != 0)
            return fail("{}: cannot be read: {}", result.file_, zip_strerror(archive));
        std::string name = stat.name;
        std::replace(name.begin(), name.end(), '\\', '/');
        if (points_outside(name))
            return fail("{}: the entry '{}' points outside the archive", result.file_, name);
        if (!name.empty() && !name.ends_with('/')) result.entries_.emplace(name, Entry{index, stat.size});
    }
    return result;
}

Result<std::string> ZipArchive::read(const std::string& name, std::uint64_t max_bytes) const {
    const auto found = entries_.find(name);
    if (found == entries_.end()) return fail("{}: it holds no '{}'", file_, name);
    const Entry& entry = found->second;
    if (entry.size > max_bytes) {
        return fail("{}: '{}' unpacks to {} bytes, over the limit of {} MiB", file_, name, entry.size,
                    max_bytes >> 20U);
    }
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> stream(
        zip_fopen_index(archive_.get(), entry.index, 0), zip_fclose);
    if (!stream) return fail("{}: '{}' cannot be read: {}", file_, name, zip_strerror(archive_.get()));

    // Asking for a byte more reaches the end, where the checksum is compared.
    std::string bytes(entry.size + 1, '\0');
    std::uint64_t filled = 0;
    for (zip_int64_t got = 1; got > 0 && filled < bytes.size(); filled += static_cast<std::uint64_t>(got)) {
        got = zip_fread(stream.get(), bytes.data() + filled, bytes.size() - filled);
        if (got < 0) return fail("{}: '{}' is damaged: {}", file_, name, zip_file_strerror(stream.get()));
    }
    if (filled != entry.size)
        return fail("{}: '{}' is damaged: it is not the size that it states", file_, name);
    bytes.pop_back();
    return bytes;
}

}  // namespace diorama
