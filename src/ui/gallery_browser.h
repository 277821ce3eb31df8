#pragma once

#include "ui/thumbnails.h"
#include "ui/window_state.h"

namespace diorama {

/// A search field over a grid of thumbnails. Only the rows in sight cost anything to draw.
class GalleryBrowser {
public:
    void draw(const UiContext& ui, const Gallery& gallery);

private:
    std::string search_;
};

/// Those whose label, id or category holds every word of `search`; the ones whose label starts with it come
/// first.
std::vector<Gallery::Tile> search_tiles(std::vector<Gallery::Tile> tiles, std::string_view search);

}  // namespace diorama
