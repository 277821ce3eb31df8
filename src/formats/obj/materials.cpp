#include "formats/obj/materials.h"

#include <array>

#include "formats/image_file.h"
#include "formats/obj/stage.h"
#include "formats/obj/statements.h"
#include "formats/text_file.h"

namespace diorama::obj {
namespace {

using TexturePtr = std::shared_ptr<const Texture>;

TexturePtr share_texture(std::filesystem::path file, Image image) {
    std::uint8_t all_alphas = 255;
    glm::u64vec3 sum{0};
    for (std::size_t i = 0; i < image.rgba.size(); i += 4) {
        sum += glm::u64vec3(image.rgba[i], image.rgba[i + 1], image.rgba[i + 2]);
        all_alphas &= image.rgba[i + 3];
    }
    const vec3 mean = dvec3(sum) / (255.0 * image.width * image.height);
    return std::make_shared<Texture>(Texture{std::move(file), std::move(image), all_alphas != 255, mean});
}

/// The mask is its alpha, or its brightness if it has none. Without `color` the result is white.
TexturePtr masked_texture(const Texture* color, const Texture& mask) {
    const Image& cut = mask.image;
    // At the larger size, so that a plain colour does not blur a fine mask.
    const bool finer_mask = color == nullptr || cut.rgba.size() > color->image.rgba.size();
    Image image = finer_mask ? cut : color->image;
    const auto pixel_of = [&](const Image& source, std::size_t x, std::size_t y) {
        return &source.rgba[4 * (y * source.height / image.height * source.width +
                                 x * source.width / image.width)];
    };
    std::uint8_t* pixel = image.rgba.data();
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x, pixel += 4) {
            for (int i = 0; i < 3; ++i) pixel[i] = color != nullptr ? pixel_of(color->image, x, y)[i] : 255;
            const std::uint8_t* cover = pixel_of(cut, x, y);
            pixel[3] = mask.has_alpha ? cover[3] : (cover[0] + cover[1] + cover[2]) / 3;
        }
    }
    return share_texture(color != nullptr ? color->file : mask.file, std::move(image));
}

/// Decodes each image once, however many materials name it.
class TextureSet {
public:
    explicit TextureSet(MaterialContext& context) : context_(context) {}

    /// Returns a ticket for `get`, once `decode` has run.
    std::uint32_t request(const Mention& image, const std::filesystem::path& named_in) {
        if (image.name.empty()) return no_index;
        const auto file = context_.search.find_image(image.name, named_in.parent_path());
        if (!file) {
            context_.warnings.add(path_text(named_in), image.line,
                                  fmt::format("image {} was not found", excerpt(image.name)));
            return no_index;
        }
        const auto [known, added] = tickets_.try_emplace(*file, static_cast<std::uint32_t>(slots_.size()));
        if (added) slots_.push_back({*file, path_text(named_in), image.line});
        return known->second;
    }

    bool decode(Progress& progress) {
        // In their order, so that the same ones are left out each time.
        for (Slot& slot : slots_) {
            const auto bytes = progress.cancelled ? std::string() : read_image_bytes(slot.file);
            if (const Status fits = budget_.take(bytes ? declared_pixels(*bytes) : 0); !fits)
                slot.problem = fits.error().message;
        }
        const bool finished = run_stage(progress, "Decoding images", slots_.size(), [&](std::size_t i) {
            if (!slots_[i].problem.empty()) return;
            Result<Image> image = read_image(slots_[i].file);
            if (image) slots_[i].texture = share_texture(slots_[i].file, std::move(*image));
            if (!image) slots_[i].problem = image.error().message;
        });
        for (const Slot& slot : slots_) {
            context_.sources.push_back(slot.file);
            if (!slot.texture)
                context_.warnings.add(slot.named_in, slot.line, "an image is left out: " + slot.problem);
        }
        return finished;
    }

    TexturePtr get(std::uint32_t ticket) const {
        return ticket == no_index ? nullptr : slots_[ticket].texture;
    }

    TexturePtr get_masked(std::uint32_t color, std::uint32_t mask) {
        // Blender names the colour image as the mask too, and means its alpha.
        if (!get(mask) || mask == color) return get(color);
        TexturePtr& masked = masked_[{color, mask}];
        if (masked) return masked;
        const std::size_t bytes =
            std::max(get(mask)->image.rgba.size(), get(color) ? get(color)->image.rgba.size() : 0);
        if (const Status fits = budget_.take(static_cast<std::int64_t>(bytes / 4)); !fits) {
            context_.warnings.add(slots_[mask].named_in, slots_[mask].line,
                                  "a mask is left out: " + fits.error().message);
            return masked = get(color);
        }
        return masked = masked_texture(get(color).get(), *get(mask));
    }

private:
    struct Slot {
        std::filesystem::path file;
        std::string named_in;
        std::uint32_t line = 0;
        TexturePtr texture;
        std::string problem;
    };

    MaterialContext& context_;
    PixelBudget budget_;
    std::vector<Slot> slots_;
    std::map<std::filesystem::path, std::uint32_t> tickets_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, TexturePtr> masked_;
};

/// Scans and baked models often travel as just an OBJ and an image of the same name.
void adopt_image_beside(MtlEntry& entry, MaterialContext& context) {
    const std::filesystem::path& obj_file = context.obj_file;
    const auto image = context.search.find_image_by_stem(obj_file.parent_path(), path_text(obj_file.stem()));
    if (!image) return;
    entry.file = obj_file;
    entry.color_map.name = path_text(image->filename());
    context.warnings.add(
        path_text(obj_file), 0,
        fmt::format("there is no material, so {} is used as the texture", excerpt(entry.color_map.name)));
}

}  // namespace

bool load_materials(Model& model, const Grouping& grouping, MaterialContext& context, Progress& progress) {
    progress.stage = "Reading materials";
    progress.fraction = 0;
    std::vector<MtlEntry> entries = look_up_materials(grouping, context);
    if (entries.size() == 1 && entries[0].file.empty() && !model.uvs.empty() && model.colors.empty()) {
        adopt_image_beside(entries[0], context);
    }

    TextureSet textures(context);
    std::vector<std::array<std::uint32_t, 3>> tickets;
    for (const MtlEntry& entry : entries) {
        if (progress.cancelled) return false;
        tickets.push_back({textures.request(entry.color_map, entry.file),
                           textures.request(entry.opacity_map, entry.file),
                           textures.request(entry.emission_map, entry.file)});
    }
    if (!textures.decode(progress)) return false;

    bool all_invisible = true;
    bool all_pictured = !model.uvs.empty();
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const auto [color, mask, glow] = tickets[i];
        Material& material = model.materials.emplace_back(std::move(entries[i].material));
        material.texture = textures.get_masked(color, mask);
        if (!entries[i].has_color && (textures.get(color) || !model.colors.empty())) material.color = vec3(1);
        if (!entries[i].emission_map.name.empty()) {
            material.emission *= textures.get(glow) ? textures.get(glow)->mean_color : vec3(0);
        }
        all_invisible &= material.opacity == 0;
        all_pictured &= textures.get(color) != nullptr;
    }
    // Scanners write the same picture into both, and the product of the two would be too dark.
    if (all_pictured) model.colors = {};
    if (all_invisible) {
        for (Material& material : model.materials) material.opacity = 1;
        context.warnings.add(path_text(entries[0].file), 0,
                             "every material is invisible (d 0 or Tr 1), so all are shown opaque");
    }
    return true;
}

}  // namespace diorama::obj
