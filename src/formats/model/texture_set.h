// The images of one model: each is found and decoded once, however many materials name it.
#pragma once

#include "core/progress.h"
#include "formats/image_file.h"
#include "formats/model/file_search.h"
#include "formats/model/limits.h"
#include "formats/model/warnings.h"

namespace diorama {

/// A material's images, as indices into a `TextureSet` or a draft's images.
struct MaterialImages {
    std::uint32_t color = no_index;
    std::uint32_t opacity = no_index;  ///< Uses the image's alpha, or its brightness if it has no alpha.
    std::uint32_t emission = no_index;
    std::uint32_t normal = no_index;  ///< Ignored if it turns out to be a height map.
    std::uint32_t roughness_metal = no_index;
    std::uint32_t roughness = no_index;  ///< Greyscale.
    std::uint32_t metal = no_index;      ///< Greyscale.
    std::uint32_t gloss = no_index;      ///< Its alpha multiplies one minus the roughness.
    std::uint32_t transmission = no_index;

    /// Pointers to all the members, `color` first.
    auto all() {
        return std::array{&color,     &opacity, &emission, &normal,      &roughness_metal,
                          &roughness, &metal,   &gloss,    &transmission};
    }
};

class TextureSet {
public:
    using Path = std::filesystem::path;

    TextureSet(FileSearch& search, Warnings& warnings) : search_(search), warnings_(warnings) {}

    /// The index of the image with this name. If it is not found, adds a warning and returns `no_index`.
    std::uint32_t request(std::string_view name, const Path& named_in, std::uint32_t line = 0);
    /// `bytes` must stay valid until `decode` has run.
    std::uint32_t add_embedded(std::string_view name, std::string_view bytes, const Path& held_in);
    void keep_sharp(std::uint32_t image);

    /// Decodes all images, and adds their files to `sources`. False if cancelled.
    bool decode(std::vector<Path>& sources, Progress& progress);

    TexturePtr get(std::uint32_t image) const { return image == no_index ? nullptr : slots_[image].texture; }
    /// Sets the material's maps.
    void apply(const MaterialImages& images, Material& material);

private:
    struct Slot {
        Path file;  ///< For an embedded image, only its name.
        std::optional<std::string_view> embedded;
        std::string named_in;
        std::uint32_t line = 0;
        bool nearest = false;
        TexturePtr texture;
        std::string problem;
    };

    void decode(Slot& slot);
    /// Whether the budget allows one more image as large as the larger of the two.
    bool may_combine(std::uint32_t first, std::uint32_t second, std::string_view what);
    TexturePtr masked(std::uint32_t color, std::uint32_t mask);
    TexturePtr packed(std::uint32_t roughness, std::uint32_t metal, std::optional<float> gloss);

    FileSearch& search_;
    Warnings& warnings_;
    PixelBudget budget_;
    std::vector<Slot> slots_;
    std::map<Path, std::uint32_t> numbers_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, TexturePtr> masked_;
    std::map<std::tuple<std::uint32_t, std::uint32_t, std::optional<float>>, TexturePtr> packed_;
};

/// Decodes a texture from the bytes of an image file.
Result<TexturePtr> decode_texture(std::string_view bytes, const std::filesystem::path& file);
/// A white texture. As an emission map, it makes a textured material glow evenly.
TexturePtr white_texture();

}  // namespace diorama
