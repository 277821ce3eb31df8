// How the UI requests thumbnails for a gallery's tiles. The window renders and uploads them.
#pragma once

#include "modes/gallery.h"

namespace diorama {

class Thumbnails {
public:
    struct Picture {
        std::uint32_t texture = 0;  ///< The OpenGL texture; 0 until it is ready.
        std::string caption;        ///< The item's dimensions, or why it has no thumbnail.
        bool failed = false;
    };

    virtual ~Thumbnails() = default;
    /// Drops the requests that have not been started. Call at the start of each UI pass.
    virtual void forget_wishes() = 0;
    /// Returns a tile's thumbnail without blocking. A missing thumbnail is requested, and rendered later.
    virtual Picture picture(const Gallery& gallery, const Gallery::Tile& tile) = 0;
};

}  // namespace diorama
