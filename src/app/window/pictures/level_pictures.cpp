#include "app/window/pictures/level_pictures.h"

#include "formats/image_file.h"

namespace diorama {

void LevelPictures::update(WindowState& window, const std::filesystem::path& asset_folder) {
    if (!window.welcome_open || !textures_.empty()) return;
    for (const BuiltInLevel& level : built_in_levels) {
        const auto image = read_image(asset_folder / "welcome" / fmt::format("{}.png", level.name));
        if (image) {
            textures_.push_back(upload_thumbnail(*image));
            window.level_pictures.at(textures_.size() - 1) = *textures_.back();
        } else {
            textures_.emplace_back();
        }
    }
}

}  // namespace diorama
