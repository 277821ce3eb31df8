// The welcome screen's pictures of the built-in levels.
#pragma once

#include "app/window/pictures/thumbnail_shelf.h"
#include "ui/window_state.h"

namespace diorama {

class LevelPictures {
public:
    /// Loads the pictures when the welcome screen first opens. A level with no readable picture shows only
    /// its name.
    void update(WindowState& window, const std::filesystem::path& asset_folder);

private:
    std::vector<ThumbnailShelf::TextureName> textures_;
};

}  // namespace diorama
