#include "formats/exported_parts.h"

#include <map>

#include "formats/image_file.h"

namespace diorama {

ExportedObjects::ExportedObjects(const std::vector<ExportedPart>& parts) {
    std::vector<std::vector<const ExportedPart*>> objects;
    std::map<std::string_view, std::size_t> numbers;
    for (const ExportedPart& part : parts) {
        const auto [known, added] = numbers.try_emplace(part.name, objects.size());
        if (added) objects.emplace_back();
        objects[known->second].push_back(&part);
    }
    count = objects.size();
    parts_of = [objects = std::move(objects)](std::size_t index) {
        std::vector<ExportedPart> own;
        for (const ExportedPart* part : objects[index]) own.push_back(*part);
        return own;
    };
}

void FileStretch::add(std::string_view bytes) {
    constexpr std::size_t enough = 1U << 16U;
    size_ += bytes.size();
    if (!write_) return;
    gathered_ += bytes;
    if (gathered_.size() >= enough) flush();
}

void FileStretch::flush() {
    if (write_ && !(*write_)(start_ + size_ - gathered_.size(), gathered_)) has_failed_ = true;
    gathered_.clear();
}

Result<std::string> exported_image(const Texture& texture) {
    auto bytes = read_image_bytes(texture.file);
    if (bytes && (bytes->starts_with("\x89PNG") || bytes->starts_with("\xFF\xD8"))) {
        auto image = decode_image(*bytes, texture.file);
        if (image && texture.image == std::move(*image)) return bytes;
    }
    return encode_png(*texture.image.pixels());
}

}  // namespace diorama
