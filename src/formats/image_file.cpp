#include "formats/image_file.h"

#include <algorithm>
#include <cstdlib>
#include <limits>

#include <spng.h>
#include <stb_image.h>
#include <webp/decode.h>
#include <zlib.h>

#include "formats/file_kind.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

const std::uint8_t* as_bytes(std::string_view bytes) {
    return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

bool is_webp(std::string_view bytes) {
    return bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP";
}

/// A PNG's size is taken from its header, because stb refuses a huge one without giving it.
std::optional<std::pair<std::int64_t, std::int64_t>> declared_image_size(std::string_view bytes) {
    if (bytes.size() >= 24 && bytes.starts_with("\x89PNG") && bytes.substr(12, 4) == "IHDR") {
        const auto number = [&](std::size_t at) {
            std::int64_t value = 0;
            for (const char byte : bytes.substr(at, 4))
                value = value * 256 + static_cast<unsigned char>(byte);
            return value;
        };
        return std::pair{number(16), number(20)};
    }
    int width = 0;
    int height = 0;
    if (is_webp(bytes)) {
        if (WebPGetInfo(as_bytes(bytes), bytes.size(), &width, &height) == 0) return std::nullopt;
    } else if (stbi_info_from_memory(as_bytes(bytes), static_cast<int>(bytes.size()), &width, &height,
                                     nullptr) == 0) {
        return std::nullopt;
    }
    return std::pair{std::int64_t{width}, std::abs(std::int64_t{height})};  // A BMP's may be negative.
}

}  // namespace

Status PixelBudget::take(std::int64_t pixels) {
    constexpr std::int64_t most_pixels = std::int64_t{4} * max_image_side * max_image_side;
    if (taken_ + pixels > most_pixels)
        return fail("the model's images would have over {} million pixels in all", most_pixels / 1'000'000);
    taken_ += pixels;
    return {};
}

std::int64_t declared_pixels(std::string_view bytes) {
    const auto size = declared_image_size(bytes);
    return size && std::max(size->first, size->second) <= max_image_side ? size->first * size->second : 0;
}

Result<std::string> read_image_bytes(const std::filesystem::path& file) {
    return read_binary_file(file, std::numeric_limits<int>::max());  // stb counts in ints.
}

Result<Image> read_image(const std::filesystem::path& file) {
    const auto bytes = read_image_bytes(file);
    if (!bytes) return bytes.error();
    return decode_image(*bytes, file);
}

Result<Image> decode_image(std::string_view bytes, const std::filesystem::path& file) {
    if (bytes.empty()) return fail("{}: the file is empty", path_text(file));

    const auto size = declared_image_size(bytes);
    if (!size) {
        const std::string_view kind = known_file_kind(bytes).value_or("damaged or no image");
        if (bytes.starts_with("\xFF\xD8")) return fail("{}: this JPEG image is damaged", path_text(file));
        if (is_webp(bytes)) return fail("{}: this WebP image is damaged", path_text(file));
        return fail("{}: this is {}; PNG, JPEG, WebP, TGA and BMP images can be read", path_text(file), kind);
    }
    if (std::max(size->first, size->second) > max_image_side) {
        return fail("{}: the image has {} by {} pixels, over the limit of 16,384 a side", path_text(file),
                    size->first, size->second);
    }

    Image image{static_cast<int>(size->first), static_cast<int>(size->second)};
    if (is_webp(bytes)) {
        image.rgba.resize(std::size_t{4} * image.width * image.height);
        if (WebPDecodeRGBAInto(as_bytes(bytes), bytes.size(), image.rgba.data(), image.rgba.size(),
                               4 * image.width) == nullptr)
            return fail("{}: this WebP image is damaged, or is an animation", path_text(file));
        return image;
    }
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(as_bytes(bytes), static_cast<int>(bytes.size()), &image.width, &image.height,
                              nullptr, 4),
        stbi_image_free);
    if (!pixels || image.width <= 0 || image.height <= 0) {
        const char* reason = pixels ? nullptr : stbi_failure_reason();
        return fail("{}: the image cannot be decoded ({})", path_text(file), reason ? reason : "no pixels");
    }
    image.rgba.assign(pixels.get(), pixels.get() + std::size_t{4} * image.width * image.height);
    return image;
}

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
