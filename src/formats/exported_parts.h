// What the writers of all model formats take.
#pragma once

#include "core/model.h"
#include "formats/text_file.h"

namespace diorama {

/// One part of a model, at its place in the world.
struct ExportedPart {
    std::string name;  ///< Any text. Entries with the same name become one object.
    ModelPtr model;
    std::uint32_t part = 0;
    Pose pose;
    vec3 scale{1};
    std::optional<vec3> color;  ///< Stands in for its materials' colours.
};

/// The objects of an export. A writer asks for one at a time, twice over, and keeps none.
struct ExportedObjects {
    std::size_t count = 0;
    /// At least one part, all of one name, and the same each time.
    std::function<std::vector<ExportedPart>(std::size_t index)> parts_of;

    ExportedObjects() = default;
    /// Those of each name, in the order in which the names first come. `parts` must outlive it.
    ExportedObjects(const std::vector<ExportedPart>& parts);
};

/// A stretch of a file, which is written out whenever enough has gathered.
class FileStretch {
public:
    /// It only counts the bytes.
    FileStretch() = default;
    FileStretch(const WriteAt& write, std::uint64_t start) : write_(&write), start_(start) {}

    void add(std::string_view bytes);
    /// After the last `add`.
    void flush();
    std::uint64_t size() const { return size_; }
    bool has_failed() const { return has_failed_; }

private:
    const WriteAt* write_ = nullptr;
    std::uint64_t start_ = 0;
    std::uint64_t size_ = 0;
    std::string gathered_;
    bool has_failed_ = false;
};

/// The bytes of the file that the texture came from, if that is a PNG or JPEG and still holds the same
/// pixels. Otherwise a new PNG.
Result<std::string> exported_image(const Texture& texture);

}  // namespace diorama
