#include "core/model.h"

namespace diorama {

StoredImage::StoredImage(Image image) : StoredImage(image, nullptr) {
    pixels_ = [kept = std::make_shared<const Image>(std::move(image))] { return kept; };
}

StoredImage::StoredImage(const Image& image, std::function<std::shared_ptr<const Image>()> pixels)
    : width(image.width),
      height(image.height),
      hash_(std::hash<std::string_view>()(
          {reinterpret_cast<const char*>(image.rgba.data()), image.rgba.size()})),
      pixels_(std::move(pixels)) {}

}  // namespace diorama
