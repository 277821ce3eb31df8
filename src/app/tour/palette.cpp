#include "app/tour/palette.h"

#include <algorithm>

namespace diorama {
namespace {

constexpr int cells_a_channel = 64;
constexpr std::size_t color_cells = cells_a_channel * cells_a_channel * cells_a_channel;

std::size_t cell_of(glm::ivec3 color) {
    const glm::ivec3 cell = color * cells_a_channel / 256;
    return (cell.r * cells_a_channel + cell.g) * cells_a_channel + cell.b;
}

struct ColorCount {
    glm::dvec3 color{0};
    double pixels = 0;
};

struct ColorBox {
    std::span<ColorCount> members;
    glm::dvec3 mean{0};
    int widest = 0;    ///< The channel that varies most.
    double error = 0;  ///< The sum of squares in that channel.
};

ColorBox box_around(std::span<ColorCount> members) {
    ColorBox box{members};
    double pixels = 0;
    for (const ColorCount& member : members) {
        box.mean += member.color * member.pixels;
        pixels += member.pixels;
    }
    box.mean /= std::max(pixels, 1.0);
    glm::dvec3 squares(0);
    for (const ColorCount& member : members)
        squares += (member.color - box.mean) * (member.color - box.mean) * member.pixels;
    for (const int channel : {1, 2}) {
        if (squares[channel] > squares[box.widest]) box.widest = channel;
    }
    box.error = members.size() > 1 ? squares[box.widest] : 0;
    return box;
}

std::vector<ColorCount> count_colors(std::span<const Image> pictures) {
    std::vector<ColorCount> counts(color_cells);
    for (const Image& picture : pictures) {
        for (std::size_t pixel = 0; pixel < picture.rgba.size() / 4; ++pixel) {
            const glm::ivec3 color = color_at(picture, pixel);
            ColorCount& count = counts[cell_of(color)];
            count.color += color;
            ++count.pixels;
        }
    }
    std::erase_if(counts, [](const ColorCount& count) { return count.pixels == 0; });
    for (ColorCount& count : counts) count.color /= count.pixels;
    return counts;
}

}  // namespace

Palette::Palette(std::span<const Image> pictures, std::size_t most_colors)
    : nearest_by_cell_(color_cells, -1) {
    std::vector<ColorCount> counts = count_colors(pictures);
    std::vector<ColorBox> boxes{box_around(counts)};
    while (boxes.size() < most_colors) {
        const auto worst = std::ranges::max_element(boxes, {}, &ColorBox::error);
        const ColorBox box = *worst;
        if (box.error <= 0) break;
        const auto upper = std::partition(
            box.members.begin(), box.members.end(),
            [&](const ColorCount& each) { return each.color[box.widest] < box.mean[box.widest]; });
        *worst = box_around({box.members.begin(), upper});
        boxes.push_back(box_around({upper, box.members.end()}));
    }
    for (const ColorBox& box : boxes) colors_.emplace_back(glm::round(box.mean));
}

std::uint8_t Palette::nearest(glm::ivec3 color) {
    std::int16_t& index = nearest_by_cell_[cell_of(color)];
    if (index < 0) {
        const auto distance = [&](glm::ivec3 other) { return glm::length(glm::vec3(other - color)); };
        index = static_cast<std::int16_t>(std::ranges::min_element(colors_, {}, distance) - colors_.begin());
    }
    return static_cast<std::uint8_t>(index);
}

}  // namespace diorama
