// Makes the thumbnails that the interface asks for, a few at a time. Their models are read on another thread.
#pragma once

#include <map>
#include <memory>

#include "core/tasks.h"
#include "ui/thumbnails.h"

namespace diorama {

class ThumbnailShelf final : public Thumbnails {
public:
    /// OpenGL's name for a texture, which is deleted with the last copy of this.
    using TextureName = std::shared_ptr<const std::uint32_t>;
    using Draw = std::function<TextureName(std::span<const DrawItem> items, int side)>;
    explicit ThumbnailShelf(Draw draw) : draw_(std::move(draw)) {}

    void forget_wishes() override { wishes_.clear(); }
    Picture picture(const Gallery& gallery, const Gallery::Tile& tile) override;

    /// Draws what has been read, and starts on the next. Says whether there is a new picture.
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
    std::map<std::string, Kept> kept_;  ///< By id, so that new looks replace the old. Those under way too.
    std::vector<Wish> wishes_;
    Task<std::vector<Made>> job_;
};

/// To the current OpenGL context.
ThumbnailShelf::TextureName upload_thumbnail(const Image& image);

}  // namespace diorama
