#include "app/window/pictures/thumbnail_shelf.h"

#include "render/gl_objects.h"

namespace diorama {

const ThumbnailShelf::Kept* ThumbnailShelf::find(const std::string& id, std::uint64_t looks) const {
    const auto found = kept_.find(id);
    return found != kept_.end() && found->second.looks == looks ? &found->second : nullptr;
}

Thumbnails::Picture ThumbnailShelf::picture(const Gallery& gallery, const Gallery::Tile& tile) {
    if (const Kept* kept = find(tile.id, tile.looks)) return kept->picture;
    wishes_.push_back({&gallery, tile.id, tile.looks});
    return {};
}

ThumbnailShelf::Made ThumbnailShelf::make(const std::string& id, const Gallery::Reader& read) {
    try {
        auto items = read();
        if (!items) return {id, {}, items.error().message};
        Aabb bounds;
        for (const DrawItem& item : *items) bounds.add(item.box().bounds());
        const vec3 size = bounds.size() * 100.0F;
        return {id, std::move(*items),
                fmt::format("{:.0f} cm wide, {:.0f} deep, {:.0f} high", size.x, size.z, size.y)};
    } catch (const std::bad_alloc&) {
        return {id, {}, "there is not enough memory to read it"};
    }
}

bool ThumbnailShelf::update(float interface_scale) {
    constexpr std::size_t most_at_once = 3;
    constexpr float side_at_scale_one = 96;
    const int side = static_cast<int>(side_at_scale_one * interface_scale);
    const bool finished = job_.ready();
    if (finished) {
        for (Made& made : job_.take()) {
            const bool failed = !made.items;
            Kept& kept = kept_[made.id];
            kept.texture = failed ? nullptr : draw_(*made.items, side);
            kept.picture = {failed ? 0 : *kept.texture, std::move(made.caption), failed};
        }
    }
    if (job_.pending()) return false;

    std::vector<std::pair<std::string, Gallery::Reader>> batch;
    for (const Wish& wish : std::exchange(wishes_, {})) {
        if (batch.size() == most_at_once || find(wish.id, wish.looks) != nullptr) continue;
        kept_[wish.id] = {wish.looks};
        batch.emplace_back(wish.id, wish.gallery->reader_of(wish.id));
    }
    if (batch.empty()) return finished;
    job_ = Task([batch = std::move(batch)] {
        std::vector<Made> made;
        made.reserve(batch.size());
        for (const auto& [id, read] : batch) made.push_back(make(id, read));
        return made;
    });
    return finished;
}

ThumbnailShelf::TextureName upload_thumbnail(const Image& image) {
    struct Owned {
        GlTexture texture;
        std::uint32_t name = texture.id();
    };
    const auto owned = std::make_shared<Owned>();
    const GLint bound = gl_integer(GL_TEXTURE_BINDING_2D);
    glBindTexture(GL_TEXTURE_2D, owned->name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.rgba.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glBindTexture(GL_TEXTURE_2D, static_cast<GLuint>(bound));
    return {owned, &owned->name};
}

}  // namespace diorama
