#include "render/pixel_art.h"

#include <algorithm>
#include <cstring>
#include <unordered_set>

namespace diorama {

bool looks_like_pixel_art(const Image& image) {
    constexpr int most_pixels = 128 * 128;
    constexpr std::size_t most_colors = 256;
    constexpr int least_step = 6;
    if (image.width * image.height > most_pixels) return false;
    std::unordered_set<std::uint32_t> colors;
    int steps_over_slopes = 0;
    const std::size_t row = 4 * static_cast<std::size_t>(image.width);
    for (std::size_t i = 0; i < image.rgba.size(); i += 4) {
        std::uint32_t color = 0;
        std::memcpy(&color, &image.rgba[i], sizeof color);
        colors.insert(color);
        for (const std::size_t next :
             {(i + 4) % row == 0 ? i : i + 4, i + row < image.rgba.size() ? i + row : i}) {
            int change = 0;
            for (std::size_t channel = 0; channel < 4; ++channel)
                change = std::max(change, std::abs(image.rgba[i + channel] - image.rgba[next + channel]));
            steps_over_slopes += change == 0 ? 0 : change >= least_step ? 1 : -1;
        }
    }
    return colors.size() <= most_colors && steps_over_slopes > 0;
}

}  // namespace diorama
