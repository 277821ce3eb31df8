// The pictures of the question that `Questions::offer_readings` asks: the figure at the room's start, in each
// of two readings. The other reading is loaded on another thread.
#pragma once

#include "app/window/pictures/picture_painter.h"
#include "app/window/pictures/thumbnail_shelf.h"

namespace diorama {

class ReadingPictures {
public:
    /// Gives the open question its pictures, once they are there.
    void update(Application& app, PicturePainter& painter);
    bool busy() const { return job_.pending(); }

private:
    std::shared_ptr<const Room> room_;  ///< That the job or the textures are of.
    Task<std::vector<Frame>> job_;
    std::vector<ThumbnailShelf::TextureName> textures_;
};

}  // namespace diorama
