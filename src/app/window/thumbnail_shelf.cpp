#include "app/window/thumbnail_shelf.h"
#include <glad/gl.h>

#include "app/window/portrait.h"

namespace diorama {

Thumbnails::Picture ThumbnailShelf::picture(const Gallery& gallery, const Gallery::Exhibit& exhibit) {
    const Key key(exhibit.id, exhibit.looks);
    if (const auto known = pictures_.find(key); known != pictures_.end()) return known->second;
    wishes_.push_back({&gallery, key});
    return {};
}

ThumbnailShelf::Made ThumbnailShelf::make(Key key, const Gallery::Reader& read, int side) {
    const auto items = read();
    if (!items) return {std::move(key), {}, items.error().message};
    Aabb bounds;
    for (const DrawItem& item : *items) bounds.add(item.box().bounds());
    const vec3 size = bounds.size() * 100.0F;
    return {std::move(key), draw_portrait(*items, side),
            fmt::format("{:.0f} cm wide, {:.0f} deep, {:.0f} high", size.x, size.z, size.y)};
}

bool ThumbnailShelf::update(float interface_scale) {
    constexpr std::size_t most_at_once = 3;
    constexpr float side_at_scale_one = 96;
    const bool finished = job_.valid() && job_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    if (finished) {
        for (Made& made : job_.get()) {
            const bool failed = made.image.rgba.empty();
            pictures_[made.key] = {failed ? 0 : upload_(made.image), std::move(made.caption), failed};
        }
    }
    if (job_.valid()) return false;

    std::vector<std::pair<Key, Gallery::Reader>> batch;
    for (const Wish& wish : std::exchange(wishes_, {})) {
        if (batch.size() < most_at_once && pictures_.try_emplace(wish.key).second)
            batch.emplace_back(wish.key, wish.gallery->reader_of(wish.key.first));
    }
    if (batch.empty()) return finished;
    const int side = static_cast<int>(side_at_scale_one * interface_scale);
    job_ = std::async(std::launch::async, [batch = std::move(batch), side] {
        std::vector<Made> made;
        made.reserve(batch.size());
        for (const auto& [key, read] : batch) made.push_back(make(key, read, side));
        return made;
    });
    return finished;
}

std::uint32_t upload_thumbnail(const Image& image) {
    GLuint texture = 0;
    GLint bound = 0;
    glGetIntegerv(GL_TEXTURE_BINDING_2D, &bound);
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.rgba.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glBindTexture(GL_TEXTURE_2D, static_cast<GLuint>(bound));
    return texture;
}

}  // namespace diorama
