#include <cstdlib>

#include <zlib.h>

#include "formats/image_file.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

/// Filtered rows are mostly runs. Packing only those is five times as fast as stb's own search, and smaller.
unsigned char* deflate_runs(unsigned char* rows, int size, int* packed_size, int /*quality*/) {
    constexpr int memory_level = 8;
    z_stream stream{};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS, memory_level, Z_RLE) != Z_OK)
        return nullptr;
    stream.next_in = rows;
    stream.avail_in = static_cast<uInt>(size);
    stream.avail_out = static_cast<uInt>(deflateBound(&stream, stream.avail_in));
    auto* packed = static_cast<unsigned char*>(std::malloc(stream.avail_out));  // stb frees it
    stream.next_out = packed;
    const bool whole = deflate(&stream, Z_FINISH) == Z_STREAM_END;
    *packed_size = static_cast<int>(stream.total_out);
    deflateEnd(&stream);
    if (whole) return packed;
    std::free(packed);
    return nullptr;
}

}  // namespace
}  // namespace diorama

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBIW_ZLIB_COMPRESS diorama::deflate_runs
#include <stb_image_write.h>

namespace diorama {

Result<std::string> encode_png(const Image& image) {
    const bool whole = image.width > 0 && image.height > 0 &&
                       image.rgba.size() == std::size_t{4} * image.width * image.height;
    // Trying all five filters on each row takes longer, and makes a picture of a room no smaller.
    constexpr int paeth_filter = 4;
    [[maybe_unused]] static const int filter = stbi_write_force_png_filter = paeth_filter;
    std::string bytes;
    const auto append = [](void* target, void* data, int size) {
        static_cast<std::string*>(target)->append(static_cast<const char*>(data), size);
    };
    if (!whole ||
        stbi_write_png_to_func(append, &bytes, image.width, image.height, 4, image.rgba.data(), 0) == 0) {
        return fail("an image of {} by {} pixels cannot be encoded", image.width, image.height);
    }
    return bytes;
}

Status write_png(const std::filesystem::path& file, const Image& image) {
    const auto bytes = encode_png(image);
    if (!bytes) return fail("{}: {}", path_text(file), bytes.error().message);
    return write_file(file, *bytes);
}

}  // namespace diorama
