#pragma once

#include "core/model.h"
#include "core/result.h"

namespace diorama {

inline constexpr int max_image_side = 16384;

/// Limits the total pixels of one model's images. A small file can unpack to a gigabyte, and a model can name
/// many.
class PixelBudget {
public:
    Status take(std::int64_t pixels);

private:
    std::int64_t taken_ = 0;
};

/// The pixel count from the image's header. 0 for an image that would not be decoded.
std::int64_t declared_pixels(std::string_view bytes);
Result<std::string> read_image_bytes(const std::filesystem::path& file);

/// Reads PNG, JPEG, WebP, TGA, BMP, GIF, PSD, HDR or PNM, detected by content. An image larger than
/// `max_image_side` is rejected before decoding.
Result<Image> read_image(const std::filesystem::path& file);
/// Like `read_image`, for bytes in memory. `file` is used only in messages.
Result<Image> decode_image(std::string_view bytes, const std::filesystem::path& file);
Result<std::string> encode_png(const Image& image);
Status write_png(const std::filesystem::path& file, const Image& image);

}  // namespace diorama
