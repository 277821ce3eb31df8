#pragma once

#include <array>
#include <span>

#include "core/model.h"

namespace diorama {

/// A few colours that stand for those of some pictures, chosen by cutting their cloud into boxes.
class Palette {
public:
    Palette(std::span<const Image> pictures, std::size_t most_colors);

    const std::vector<glm::ivec3>& colors() const { return colors_; }
    /// The index of the nearest.
    std::uint8_t nearest(glm::ivec3 color);

private:
    std::vector<glm::ivec3> colors_;
    std::vector<std::int16_t> nearest_by_cell_;  ///< Negative until it is asked for.
};

inline glm::ivec3 color_at(const Image& image, std::size_t pixel) {
    return {image.rgba[4 * pixel], image.rgba[4 * pixel + 1], image.rgba[4 * pixel + 2]};
}

}  // namespace diorama
