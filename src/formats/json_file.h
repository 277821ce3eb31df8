// Our own JSON files: each names its format and version, and a fault in one is told with its line.
//
//     Status status = read_json_file(file, "diorama-scene", 1, [&](const JsonField& root) {
//         for (const JsonField& entry : root.list("objects")) sizes.push_back(entry["size"].vector(0.001));
//     });
#pragma once

#include <filesystem>

#include "core/json.h"

namespace diorama {

/// The largest coordinate in a saved file. A body can drift, and a wall extend, beyond `largest_number`.
inline constexpr double farthest_saved = 1e12;

/// A value in a JSON document, with its path. Asking for the wrong type throws a `Fault` that names the path.
class JsonField {
public:
    struct Fault {
        std::string place;  ///< Such as `objects[2].size`.
        std::string cause;
    };

    static constexpr std::size_t most_elements = 100'000;

    JsonField(const Json& value, std::string place) : value_(&value), place_(std::move(place)) {}

    JsonField operator[](std::string_view key) const;
    /// Unset if the key is absent or null.
    std::optional<JsonField> find(std::string_view key) const;
    std::vector<JsonField> elements(std::size_t most = most_elements) const;
    /// The elements of the array under a key. Empty if the key is absent.
    std::vector<JsonField> list(std::string_view key, std::size_t most = most_elements) const;
    /// The keys and values of the object under a key. Empty if the key is absent.
    std::vector<std::pair<std::string, JsonField>> members(std::string_view key) const;
    /// Rejects any other key, so that a misspelt one is not silently ignored.
    void allow_only(std::span<const std::string_view> keys) const;

    std::string text() const;
    /// A non-empty path. Either kind of slash is a separator.
    std::filesystem::path path() const;
    bool toggle() const;
    double precise_number(double min = -largest_number, double max = largest_number) const;
    float number(double min = -largest_number, double max = largest_number) const;
    vec3 vector(double min = -largest_number, double max = largest_number) const;
    /// From [x, y, z, w].
    quat rotation() const;
    /// The index of the string value in `names`.
    std::size_t choice(std::span<const std::string_view> names) const;
    const Json& json() const { return *value_; }

    [[noreturn]] void refuse(std::string cause) const;
    void require(const Status& status) const;

private:
    std::vector<JsonField> numbers(std::size_t count) const;

    const Json* value_;
    std::string place_;
};

/// Refuses another format, or a newer version.
void check_format(const JsonField& root, std::string_view format, int newest_version);
/// The file's version. Unset unless the file declares this format.
std::optional<double> version_of_file(const std::filesystem::path& file, std::string_view format);
/// Fails for a file saved by a newer Diorama. Such a file must not be overwritten or moved.
Status check_not_newer(const std::filesystem::path& file, std::string_view format, int newest_version);
/// Turns a fault found after reading into an error with the line in `file`.
Error fault_in_json_file(const std::filesystem::path& file, const JsonField::Fault& fault);

/// Parses `text` and passes it to `read`. For messages, `text` starts after `lines_before` lines of `file`.
Status read_json_text(const std::string& text, const std::filesystem::path& file, std::size_t lines_before,
                      const std::function<void(const JsonField&)>& read);
/// Checks `format` and `version`, then hands the document to `read`.
Status read_json_file(const std::filesystem::path& file, std::string_view format, int newest_version,
                      const std::function<void(const JsonField&)>& read);

/// Formats a document with one line for each field, and one for each element of a list field. Fails if the
/// result would exceed a limit of the reader.
Result<std::string> json_file_text(const std::filesystem::path& file, std::string_view format, int version,
                                   const Json& fields);
Status write_json_file(const std::filesystem::path& file, std::string_view format, int version,
                       const Json& fields);

}  // namespace diorama
