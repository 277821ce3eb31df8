#include "render/sharpen.h"

#include <algorithm>
#include <cstring>

namespace diorama {

Image sharpened(const Image& image) {
    // Of a fixed size, so that the compiler makes vector instructions of it.
    constexpr std::ptrdiff_t block = 16;
    const std::ptrdiff_t row = 4 * static_cast<std::ptrdiff_t>(image.width);
    Image result = image;
    for (std::ptrdiff_t y = 1; y + 1 < image.height && row >= block + 8; ++y) {
        for (std::ptrdiff_t x = 4; x < row - 4; x += block) {
            const std::ptrdiff_t first = y * row + std::min(x, row - 4 - block);
            const std::uint8_t* in = &image.rgba[first];
            std::array<std::uint8_t, block> values{};
            for (std::ptrdiff_t i = 0; i < block; ++i) {
                const auto rise = static_cast<std::int16_t>(4 * in[i] - in[i - 4] - in[i + 4] - in[i - row] -
                                                            in[i + row] + 2);
                const auto value = static_cast<std::int16_t>(in[i] + (rise >> 2));
                values[i] =
                    static_cast<std::uint8_t>(std::min<std::int16_t>(std::max<std::int16_t>(value, 0), 255));
            }
            std::memcpy(&result.rgba[first], values.data(), block);
        }
    }
    return result;
}

}  // namespace diorama
