// The interface's pictures of a gallery's tiles. Making and uploading them is the window's job.
#pragma once

#include "modes/gallery.h"

namespace diorama {

class Thumbnails {
public:
    struct Picture {
        std::uint32_t texture = 0;  ///< OpenGL's name for it; 0 until it is there.
        std::string caption;        ///< Its size, or why it has no picture.
        bool failed = false;
    };

    virtual ~Thumbnails() = default;
    /// Starts a pass of the interface: what was asked for earlier and is not begun is no longer wanted.
    virtual void forget_wishes() = 0;
    /// Never waits: a picture that is not there yet is made later, if it is still wanted.
    virtual Picture picture(const Gallery& gallery, const Gallery::Tile& tile) = 0;
};

}  // namespace diorama
