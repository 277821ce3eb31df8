#include "render/thumbnail.h"

#include <algorithm>

namespace diorama {

Frame thumbnail_frame(std::span<const DrawItem> items) {
    constexpr float size = 1.5F;  // In metres: light and shadows are made for things of about this size.
    constexpr float fill = 0.92F;
    const quat turn = looking_along(glm::normalize(vec3(0.55F, -0.5F, 1)));
    const mat3 to_view = glm::mat3_cast(glm::conjugate(turn));
    Aabb seen;
    for (const DrawItem& item : items) {
        for (const std::uint32_t index : item.model->mesh(item.model->parts[item.part]).indices)
            seen.add(to_view * item.pose.point(item.model->positions[index] * item.scale));
    }
    if (seen.empty()) seen.add(vec3(0));
    const float scale = size / std::max({seen.size().x, seen.size().y, 1e-9F});
    const float distance = seen.size().z * scale / 2 + 1;

    // Darker than a room, since all of it stands in the sun.
    Frame frame{.settings = {.exposure = 0.72F, .sun_azimuth_degrees = -22, .sun_elevation_degrees = 47}};
    frame.views.push_back(
        {.camera = {{turn * vec3(0, 0, distance), turn},
                    {.ortho_half_height = size / 2 / fill, .far_distance = 2 * distance, .aspect = 1}}});
    for (DrawItem item : items) {
        item.pose.position = (item.pose.position - turn * seen.center()) * scale;
        item.scale *= scale;
        item.fixed = true;
        frame.items.push_back(std::move(item));
    }
    return frame;
}

Image downsample_thumbnail(const Image& large) {
    Image image{large.width / 2, large.height / 2};
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            glm::ivec4 sum(0);
            for (int i = 0; i < 4; ++i) {
                const std::size_t pixel = (2 * y + i / 2) * large.width + 2 * x + i % 2;
                for (int channel = 0; channel < 4; ++channel) sum[channel] += large.rgba[4 * pixel + channel];
            }
            const glm::u8vec4 color(glm::min(255 * glm::ivec3(sum) / std::max(sum.a, 1), 255), sum.a / 4);
            image.rgba.insert(image.rgba.end(), {color.r, color.g, color.b, color.a});
        }
    }
    return image;
}

}  // namespace diorama
