#include "render/smooth_edges.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>

#include "core/tasks.h"

namespace diorama {
namespace {

constexpr int least_contrast = 14;
constexpr int longest_step = 40;
constexpr int block_size = 16;
constexpr int strip_width = 6 * block_size;

/// Edges that run along rows, or along columns.
class EdgeSmoother {
public:
    EdgeSmoother(Image& image, const std::vector<std::uint8_t>& luma, bool rows)
        : pixels_(image.rgba.data()),
          luma_(luma.data()),
          size_(image.width, image.height),
          axis_(rows ? 0 : 1),
          along_(rows ? 1 : image.width),
          across_(rows ? image.width : 1) {}

    // An edge changes the pixels on both its sides, so strips that touch must not run at the same time.
    void run() {
        const int strips = (size_[1 - axis_] + strip_width - 1) / strip_width;
        for (const int odd : {0, 1})
            parallel_for((strips + 1 - odd) / 2, [&](int i) { run_strip(2 * i + odd); });
    }

private:
    void run_strip(int strip) {
        glm::ivec2 low(2);
        glm::ivec2 end = size_ - 2;
        low[1 - axis_] += strip * strip_width;
        end[1 - axis_] = std::min(end[1 - axis_], low[1 - axis_] + strip_width);
        for (int y = low.y; y < end.y; ++y) {
            for (int x = low.x; x < end.x; x += block_size) {
                const int first = y * size_.x + x;
                // A run that comes in from the margin starts here too.
                const std::uint32_t at_margin = axis_ == 0 ? (x == 2 ? 1 : 0) : (y == 2 ? ~0U : 0);
                std::uint32_t left = runs_from(first, along_);
                if (at_margin != 0) left |= runs_from(first, 0) & at_margin;
                for (; left != 0; left &= left - 1) {
                    const int offset = std::countr_zero(left);
                    if (x + offset >= end.x) break;
                    smooth_run(first + offset, edge_at(first + offset),
                               size_[axis_] - 1 - (axis_ == 0 ? x + offset : y));
                }
            }
        }
    }

    // A bit for each pixel of a block that has an edge, unless the pixel `back` before it has the same. The
    // compiler makes vector instructions of the loop.
    std::uint32_t runs_from(int first, int back) const {
        const std::uint8_t* here = luma_ + first;
        const std::uint8_t* next = here + across_;
        const auto rises = [](std::uint8_t from, std::uint8_t to) -> std::uint8_t {
            return static_cast<std::uint8_t>(std::max(from, to) - from) > least_contrast ? 1 : 0;
        };
        const std::uint8_t looks_back = back != 0 ? 1 : 0;
        std::array<std::uint8_t, block_size> flags{};
        for (int i = 0; i < block_size; ++i) {
            const std::uint8_t rose = rises(here[i - back], next[i - back]) & looks_back;
            const std::uint8_t fell = rises(next[i - back], here[i - back]) & looks_back;
            flags[i] = (rises(here[i], next[i]) & ~rose) | (rises(next[i], here[i]) & ~fell);
        }
        static_assert(std::endian::native == std::endian::little);
        constexpr std::uint64_t low_bits_to_top_byte = 0x0102040810204080;
        const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(flags);
        return (halves[0] * low_bits_to_top_byte) >> 56 | (halves[1] * low_bits_to_top_byte) >> 56 << 8;
    }

    // Between a pixel and the next one across: 1 if it gets brighter, -1 if darker, else 0.
    int edge_at(int i) const {
        const int change = luma_[i + across_] - luma_[i];
        return static_cast<int>(change > least_contrast) - static_cast<int>(change < -least_contrast);
    }

    // Just past the end of a run: -1 or 1 if its edge goes on in the line before or after.
    int step_at(int i, int sign) const {
        const bool before = edge_at(i - across_) == sign;
        const bool after = i + 2 * across_ < size_.x * size_.y && edge_at(i + across_) == sign;
        return static_cast<int>(after) - static_cast<int>(before);
    }

    void smooth_run(int first, int sign, int room) {
        int length = 1;
        while (length < room && edge_at(first + length * along_) == sign) ++length;
        const int start_step = step_at(first - along_, sign);
        const int end_step = step_at(first + length * along_, sign);
        const int half_pixels =
            std::min(start_step != 0 && end_step != 0 ? length : 2 * length, longest_step);
        blend_from(first, along_, start_step, half_pixels);
        blend_from(first + (length - 1) * along_, -along_, end_step, half_pixels);
    }

    // The true edge covers half of the pixel at the step, and none at `half_pixels` / 2 from it.
    void blend_from(int i, int way, int step, int half_pixels) {
        for (int distance = 1; step != 0 && distance <= half_pixels; distance += 2, i += way) {
            const int weight = 128 * (2 * (half_pixels - distance) + 1) / (2 * half_pixels + 1);
            std::uint8_t* own = pixels_ + 4 * static_cast<std::size_t>(step < 0 ? i : i + across_);
            const std::uint8_t* other = pixels_ + 4 * static_cast<std::size_t>(step < 0 ? i + across_ : i);
            for (int channel = 0; channel < 3; ++channel)
                own[channel] += (other[channel] - own[channel]) * weight / 256;
        }
    }

    std::uint8_t* pixels_;
    const std::uint8_t* luma_;
    glm::ivec2 size_;
    int axis_;
    int along_;
    int across_;
};

// With a block to spare at its end.
std::vector<std::uint8_t> luma_of(const Image& image) {
    const std::size_t count = image.rgba.size() / 4;
    std::vector<std::uint8_t> luma(count + block_size);
    std::array<std::uint32_t, block_size> pixels{};
    for (std::size_t first = 0; first < count; first += block_size) {
        if (first + block_size <= count) {
            std::memcpy(pixels.data(), &image.rgba[4 * first], sizeof pixels);
        } else {
            std::memcpy(pixels.data(), &image.rgba[4 * first], 4 * (count - first));
        }
        std::array<std::uint8_t, block_size> values{};
        for (int i = 0; i < block_size; ++i)
            values[i] = ((pixels[i] & 0xFF) + (pixels[i] >> 7 & 0x1FE) + (pixels[i] >> 16 & 0xFF)) / 4;
        std::memcpy(&luma[first], values.data(), block_size);
    }
    return luma;
}

}  // namespace

void smooth_edges(Image& image) {
    const std::vector<std::uint8_t> luma = luma_of(image);
    EdgeSmoother(image, luma, true).run();
    EdgeSmoother(image, luma, false).run();
}

}  // namespace diorama
