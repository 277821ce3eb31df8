// Renders the two previews for `Questions::offer_readings`: the character at the spawn point, under each
// guess at the room's unit and up axis. The second version of the room loads on a worker thread.
#pragma once

#include "app/window/pictures/picture_painter.h"
#include "app/window/pictures/thumbnail_shelf.h"

namespace diorama {

class ReadingPictures {
public:
    /// Adds the previews to the open dialog once they are ready.
    void update(Application& app, PicturePainter& painter);
    bool busy() const { return job_.pending(); }

private:
    std::shared_ptr<const Room> room_;  ///< The room that the job and the textures belong to.
    Task<std::vector<Frame>> job_;
    std::vector<ThumbnailShelf::TextureName> textures_;
};

}  // namespace diorama
