// Makes the thumbnails that the interface asks for, on another thread and a few at a time.
#pragma once

#include <future>
#include <map>

#include "ui/thumbnails.h"

namespace diorama {

class ThumbnailShelf final : public Thumbnails {
public:
    /// Gives the name of a new texture. They are small, and last as long as the OpenGL context.
    using Upload = std::function<std::uint32_t(const Image&)>;

    explicit ThumbnailShelf(Upload upload) : upload_(std::move(upload)) {}

    void forget_wishes() override { wishes_.clear(); }
    Picture picture(const Gallery& gallery, const Gallery::Exhibit& exhibit) override;

    /// Uploads what is finished, and starts on the next. Says whether there is a new picture.
    bool update(float interface_scale);
    bool busy() const { return job_.valid() || !wishes_.empty(); }

private:
    using Key = std::pair<std::string, std::uint64_t>;  ///< An exhibit's id and looks.
    struct Wish {
        const Gallery* gallery = nullptr;
        Key key;
    };
    struct Made {
        Key key;
        Image image;
        std::string caption;
    };

    static Made make(Key key, const Gallery::Reader& read, int side);

    Upload upload_;
    std::map<Key, Picture> pictures_;  ///< Those under way too.
    std::vector<Wish> wishes_;
    std::future<std::vector<Made>> job_;
};

/// To the current OpenGL context.
std::uint32_t upload_thumbnail(const Image& image);

}  // namespace diorama
