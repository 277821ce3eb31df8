#include "render/mipmap.h"

#include <algorithm>
#include <cassert>

#include <glm/gtc/type_precision.hpp>

namespace diorama {

Image halved(const Image& image) {
    assert(!image.rgba.empty() && image.rgba.size() == std::size_t{4} * image.width * image.height);
    const glm::u64vec2 from(image.width, image.height);
    const glm::u64vec2 size = glm::max(from / std::uint64_t{2}, std::uint64_t{1});
    Image half{static_cast<int>(size.x), static_cast<int>(size.y),
               std::vector<std::uint8_t>(4 * size.x * size.y)};
    const std::size_t right = from.x > 1 ? 4 : 0;
    const std::size_t down = from.y > 1 ? 4 * from.x : 0;
    std::uint8_t* out = half.rgba.data();
    // Of an odd number of rows or columns the middle one is left out, so that the picture does not shift.
    const auto first = [&](int axis, std::size_t i) {
        return 2 * i + (2 * i >= size[axis] ? from[axis] % 2 : 0);
    };
    for (std::size_t y = 0; y < size.y; ++y) {
        for (std::size_t x = 0; x < size.x; ++x) {
            const std::uint8_t* in = &image.rgba[4 * (first(1, y) * from.x + first(0, x))];
            for (int i = 0; i < 4; ++i)
                *out++ = (in[i] + in[i + right] + in[i + down] + in[i + right + down] + 2) / 4;
        }
    }
    return half;
}

}  // namespace diorama
