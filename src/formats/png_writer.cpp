#include <cstdlib>

#include <spng.h>
#include <zlib.h>

#include "formats/image_file.h"
#include "formats/text_file.h"

namespace diorama {

Result<std::string> encode_png(const Image& image) {
    const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> encoder(spng_ctx_new(SPNG_CTX_ENCODER),
                                                                 spng_ctx_free);
    spng_ihdr header{.width = static_cast<std::uint32_t>(image.width),
                     .height = static_cast<std::uint32_t>(image.height),
                     .bit_depth = 8,
                     .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    spng_set_ihdr(encoder.get(), &header);
    spng_set_option(encoder.get(), SPNG_ENCODE_TO_BUFFER, 1);
    // After this one filter a picture of a room is mostly runs, and packing only those is fast.
    spng_set_option(encoder.get(), SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_PAETH);
    spng_set_option(encoder.get(), SPNG_IMG_COMPRESSION_STRATEGY, Z_RLE);
    int error = spng_encode_image(encoder.get(), image.rgba.data(), image.rgba.size(), SPNG_FMT_PNG,
                                  SPNG_ENCODE_FINALIZE);
    std::size_t size = 0;
    const std::unique_ptr<void, void (*)(void*)> bytes(
        error == 0 ? spng_get_png_buffer(encoder.get(), &size, &error) : nullptr, std::free);
    if (!bytes) return fail("an image of {} by {} pixels cannot be encoded", image.width, image.height);
    return std::string(static_cast<const char*>(bytes.get()), size);
}

Status write_png(const std::filesystem::path& file, const Image& image) {
    const auto bytes = encode_png(image);
    if (!bytes) return fail("{}: {}", path_text(file), bytes.error().message);
    return write_file(file, *bytes);
}

}  // namespace diorama
