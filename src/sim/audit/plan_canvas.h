// Drawing on a picture in metres, seen from above: +X to the right, +Z down.
#pragma once

#include <string_view>

#include "core/model.h"

namespace diorama {

class PlanCanvas {
public:
    using Color = std::array<std::uint8_t, 3>;

    /// The world's `origin` falls on the pixel `corner`. `image` must outlive it.
    PlanCanvas(Image& image, vec2 corner, vec3 origin, float pixels_a_metre)
        : image_(image), corner_(corner), origin_(origin), scale_(pixels_a_metre) {}

    vec2 pixel_of(vec3 point) const {
        return corner_ + vec2(point.x - origin_.x, point.z - origin_.z) * scale_;
    }

    void fill(vec2 low_pixel, vec2 high_pixel, Color color);
    void square(vec3 center, float metres, Color color);
    void line(vec3 from, vec3 to, float pixels_wide, Color color);
    void disc(vec3 center, float pixels_radius, Color color);
    /// Digits and ". - = y m", about a pixel. Each is 3 by 5 dots.
    void label(vec2 center_pixel, std::string_view text, float dot_pixels, Color color);

private:
    void blend(glm::ivec2 pixel, Color color, float fraction);

    Image& image_;
    vec2 corner_;
    vec3 origin_;
    float scale_;
};

}  // namespace diorama
