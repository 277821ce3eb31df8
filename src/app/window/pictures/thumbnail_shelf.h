// Renders and caches the thumbnails that the UI requests, a few at a time. Models load on a worker thread.
#pragma once

#include <map>
#include <memory>

#include "core/tasks.h"
#include "ui/thumbnails.h"

namespace diorama {

class ThumbnailShelf final : public Thumbnails {
public:
    /// A shared OpenGL texture, which is deleted with its last owner.
    using TextureName = std::shared_ptr<const std::uint32_t>;
    using Draw = std::function<TextureName(std::span<const DrawItem> items, int side)>;
    explicit ThumbnailShelf(Draw draw) : draw_(std::move(draw)) {}

    void forget_wishes() override { wishes_.clear(); }
    Picture picture(const Gallery& gallery, const Gallery::Tile& tile) override;

    /// Renders the loaded models, and starts loading the next. Returns true if there is a new thumbnail.
    bool update(float interface_scale);
    bool busy() const { return job_.pending() || !wishes_.empty(); }

private:
    struct Wish {
        const Gallery* gallery = nullptr;
        std::string id;
        std::uint64_t looks = 0;
    };
    struct Made {
        std::string id;
        std::optional<std::vector<DrawItem>> items;
        std::string caption;
    };
    struct Kept {
        std::uint64_t looks = 0;
        Picture picture;
        TextureName texture;
    };
    static Made make(const std::string& id, const Gallery::Reader& read);
    const Kept* find(const std::string& id, std::uint64_t looks) const;

    Draw draw_;
    /// The cache, including pending thumbnails. It is keyed by id, so a changed item replaces its old entry.
    std::map<std::string, Kept> kept_;
    std::vector<Wish> wishes_;
    Task<std::vector<Made>> job_;
};

/// Uploads an image as a texture in the current OpenGL context.
ThumbnailShelf::TextureName upload_thumbnail(const Image& image);

}  // namespace diorama
