#include "sim/audit/plan_canvas.h"

#include <algorithm>
#include <cmath>

namespace diorama {
namespace {

constexpr std::string_view glyph_letters = "0123456789.-=ym";
// One octal digit for each row, from the top.
constexpr std::array<unsigned, glyph_letters.size()> glyph_rows{075557, 026227, 071747, 071717, 055711,
                                                                074717, 074757, 071122, 075757, 075717,
                                                                000002, 000700, 007070, 055716, 007755};

}  // namespace

void PlanCanvas::blend(glm::ivec2 pixel, Color color, float fraction) {
    if (fraction <= 0 || pixel.x < 0 || pixel.y < 0 || pixel.x >= image_.width || pixel.y >= image_.height)
        return;
    const std::size_t first = 4 * (static_cast<std::size_t>(pixel.y) * image_.width + pixel.x);
    for (std::size_t i = 0; i < color.size(); ++i) {
        std::uint8_t& value = image_.rgba[first + i];
        value = static_cast<std::uint8_t>(
            std::lround(glm::mix<float>(value, color[i], std::min(fraction, 1.0F))));
    }
}

void PlanCanvas::fill(vec2 low_pixel, vec2 high_pixel, Color color) {
    const glm::ivec2 low(glm::floor(low_pixel));
    const glm::ivec2 high(glm::ceil(high_pixel));
    for (int y = low.y; y < high.y; ++y) {
        for (int x = low.x; x < high.x; ++x) blend({x, y}, color, 1);
    }
}

void PlanCanvas::square(vec3 center, float metres, Color color) {
    fill(pixel_of(center - metres / 2), pixel_of(center + metres / 2), color);
}

void PlanCanvas::disc(vec3 center, float pixels_radius, Color color) {
    const vec2 middle = pixel_of(center);
    const glm::ivec2 low(glm::floor(middle - pixels_radius));
    const glm::ivec2 high(glm::ceil(middle + pixels_radius));
    for (int y = low.y; y < high.y; ++y) {
        for (int x = low.x; x < high.x; ++x)
            blend({x, y}, color, pixels_radius + 0.5F - glm::distance(vec2(x, y) + 0.5F, middle));
    }
}

void PlanCanvas::line(vec3 from, vec3 to, float pixels_wide, Color color) {
    const int dots = 1 + static_cast<int>(glm::distance(pixel_of(from), pixel_of(to)));
    for (int i = 0; i <= dots; ++i)
        disc(glm::mix(from, to, static_cast<float>(i) / static_cast<float>(dots)), pixels_wide / 2, color);
}

void PlanCanvas::label(vec2 center_pixel, std::string_view text, float dot_pixels, Color color) {
    vec2 at = glm::round(center_pixel - vec2(4 * static_cast<float>(text.size()) - 1, 5) * (dot_pixels / 2));
    for (const char letter : text) {
        const std::size_t glyph = glyph_letters.find(letter);
        for (unsigned dot = 0; dot < 15 && glyph != std::string_view::npos; ++dot) {
            const vec2 low = at + vec2(glm::uvec2(dot % 3, dot / 3)) * dot_pixels;
            if (((glyph_rows[glyph] >> (14 - dot)) & 1U) != 0) fill(low, low + dot_pixels, color);
        }
        at.x += 4 * dot_pixels;
    }
}

}  // namespace diorama
