#pragma once

#include "core/model.h"
#include "core/result.h"

namespace diorama {

inline constexpr int max_image_side = 16384;

/// PNG, JPEG, TGA, BMP, GIF, PSD, HDR or PNM, told apart by content. A larger image is refused undecoded.
Result<Image> read_image(const std::filesystem::path& file);
/// The same for bytes at hand. `file` names them in messages.
Result<Image> decode_image(std::string_view bytes, const std::filesystem::path& file);
Result<std::string> encode_png(const Image& image);
Status write_png(const std::filesystem::path& file, const Image& image);

}  // namespace diorama
