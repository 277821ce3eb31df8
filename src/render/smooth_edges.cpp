#include "render/smooth_edges.h"

#include <algorithm>
#include <cstdlib>

namespace diorama {
namespace {

constexpr int least_contrast = 14;
constexpr int longest_step = 40;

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

    void run() {
        for (int y = 2; y < size_.y - 2; ++y) {
            for (int x = 2; x < size_.x - 2; ++x) {
                const int i = y * size_.x + x;
                const int sign = edge_at(i);
                const int place = axis_ == 0 ? x : y;
                if (sign != 0 && (place == 2 || edge_at(i - along_) != sign))
                    smooth_run(i, sign, size_[axis_] - 1 - place);
            }
        }
    }

private:
    // Between a pixel and the next one across: 1 if it gets brighter, -1 if darker, else 0.
    int edge_at(int i) const {
        const int change = luma_[i + across_] - luma_[i];
        return std::abs(change) <= least_contrast ? 0 : change > 0 ? 1 : -1;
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
            const int share = 128 * (2 * (half_pixels - distance) + 1) / (2 * half_pixels + 1);
            std::uint8_t* own = pixels_ + 4 * static_cast<std::size_t>(step < 0 ? i : i + across_);
            const std::uint8_t* other = pixels_ + 4 * static_cast<std::size_t>(step < 0 ? i + across_ : i);
            for (int channel = 0; channel < 3; ++channel)
                own[channel] += (other[channel] - own[channel]) * share / 256;
        }
    }

    std::uint8_t* pixels_;
    const std::uint8_t* luma_;
    glm::ivec2 size_;
    int axis_;
    int along_;
    int across_;
};

}  // namespace

void smooth_edges(Image& image) {
    std::vector<std::uint8_t> luma(image.rgba.size() / 4);
    const std::uint8_t* pixel = image.rgba.data();
    for (std::uint8_t& value : luma) {
        value = (pixel[0] + 2 * pixel[1] + pixel[2]) / 4;
        pixel += 4;
    }
    EdgeSmoother(image, luma, true).run();
    EdgeSmoother(image, luma, false).run();
}

}  // namespace diorama
