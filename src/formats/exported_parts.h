// The input and helpers shared by all model writers.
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
    std::optional<vec3> color;  ///< Replaces the materials' colours.
};

/// The objects to export. A writer requests them one at a time, in two passes, and keeps none.
struct ExportedObjects {
    std::size_t count = 0;
    /// Must return at least one part, all with the same name, and the same result on every call.
    std::function<std::vector<ExportedPart>(std::size_t index)> parts_of;

    ExportedObjects() = default;
    /// Groups `parts` by name, in order of first appearance. `parts` must outlive this object.
    ExportedObjects(const std::vector<ExportedPart>& parts);
};

/// A buffered writer for one contiguous range of a file.
class FileStretch {
public:
    /// A writer that only counts the bytes.
    FileStretch() = default;
    FileStretch(const WriteAt& write, std::uint64_t start) : write_(&write), start_(start) {}

    void add(std::string_view bytes);
    /// Call after the last `add`.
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

/// The image file to export for a texture: its source file if that is a PNG or JPEG with unchanged pixels, or
/// else a new PNG.
Result<std::string> exported_image(const Texture& texture);

}  // namespace diorama
