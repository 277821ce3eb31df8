#include "formats/exported_parts.h"

#include <map>

#include "formats/image_file.h"

namespace diorama {

std::vector<std::vector<const ExportedPart*>> exported_objects(std::span<const ExportedPart> parts) {
    std::vector<std::vector<const ExportedPart*>> objects;
    std::map<std::string_view, std::size_t> numbers;
    for (const ExportedPart& part : parts) {
        const auto [known, added] = numbers.try_emplace(part.name, objects.size());
        if (added) objects.emplace_back();
        objects[known->second].push_back(&part);
    }
    return objects;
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
