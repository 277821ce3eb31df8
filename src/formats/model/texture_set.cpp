#include "formats/model/texture_set.h"

#include "formats/image_store.h"
#include "formats/model/stage.h"
#include "formats/obj/statements.h"
#include "formats/text_file.h"

namespace diorama {
namespace {

using Texel = glm::u8vec4;

std::int64_t pixels_in(const TexturePtr& texture) {
    return texture ? std::int64_t{texture->image.width} * texture->image.height : 0;
}

/// At the larger size of the two, so that a plain colour does not blur a fine mask. A missing one is white.
template <typename Combine>
Image combined(const TexturePtr& first, const TexturePtr& second, const Combine& combine) {
    const auto first_image = (first ? first : white_texture())->image.pixels();
    const auto second_image = (second ? second : white_texture())->image.pixels();
    Image image = *(pixels_in(second) > pixels_in(first) ? second_image : first_image);
    const auto texel_of = [&](const Image& source, std::size_t x, std::size_t y) {
        const std::uint8_t* at = &source.rgba[4 * (y * source.height / image.height * source.width +
                                                   x * source.width / image.width)];
        return Texel(at[0], at[1], at[2], at[3]);
    };
    std::uint8_t* pixel = image.rgba.data();
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const Texel texel = combine(texel_of(*first_image, x, y), texel_of(*second_image, x, y));
            for (int i = 0; i < 4; ++i) *pixel++ = texel[i];
        }
    }
    return image;
}

/// Measures the image's alpha and mean colour. `source` is what `store_image` can get it from again.
template <typename Source>
TexturePtr share_texture(std::filesystem::path file, Image image, const Source& source, bool nearest) {
    std::uint8_t all_alphas = 255;
    glm::u64vec3 sum{0};
    for (std::size_t i = 0; i < image.rgba.size(); i += 4) {
        sum += glm::u64vec3(image.rgba[i], image.rgba[i + 1], image.rgba[i + 2]);
        all_alphas &= image.rgba[i + 3];
    }
    const vec3 mean = dvec3(sum) / (255.0 * image.width * image.height);
    return std::make_shared<Texture>(
        Texture{std::move(file), store_image(std::move(image), source), all_alphas != 255, mean, nearest});
}

/// Normals point out of the surface on the whole, which is a light blue. Heights are grey.
bool holds_normals(const Texture& texture) {
    const vec3 mean = texture.mean_color;
    return mean.b > glm::max(mean.r, mean.g) + 0.05F;
}

}  // namespace

Result<TexturePtr> decode_texture(std::string_view bytes, const std::filesystem::path& file) {
    auto image = decode_image(bytes, file);
    if (!image) return image.error();
    return share_texture(file, std::move(*image), bytes, false);
}

TexturePtr white_texture() {
    static const auto white =
        std::make_shared<const Texture>(Texture{.image = Image{1, 1, {255, 255, 255, 255}}});
    return white;
}

std::uint32_t TextureSet::request(std::string_view name, const Path& named_in, std::uint32_t line) {
    if (name.empty()) return no_index;
    const auto file = search_.find_image(name, named_in.parent_path());
    if (!file) {
        warnings_.add(path_text(named_in), line,
                      fmt::format("image {} {}", obj::excerpt(name), why_not_found(name)));
        return no_index;
    }
    const auto [known, added] = numbers_.try_emplace(*file, static_cast<std::uint32_t>(slots_.size()));
    if (added) slots_.push_back({*file, {}, path_text(named_in), line});
    return known->second;
}

std::uint32_t TextureSet::add_embedded(std::string_view name, std::string_view bytes, const Path& held_in) {
    slots_.push_back({path_from_text(obj::excerpt(name)), bytes, path_text(held_in)});
    return static_cast<std::uint32_t>(slots_.size() - 1);
}

void TextureSet::keep_sharp(std::uint32_t image) {
    if (image != no_index) slots_[image].nearest = true;
}

void TextureSet::decode(Slot& slot) {
    const auto read = slot.embedded ? std::string() : read_image_bytes(slot.file);
    const std::string_view bytes = read ? slot.embedded.value_or(*read) : std::string_view();
    Result<Image> image = read ? decode_image(bytes, slot.file) : read.error();
    if (image)
        slot.texture =
            share_texture(slot.embedded ? Path() : slot.file, std::move(*image), bytes, slot.nearest);
    if (!image) slot.problem = image.error().message;
}

bool TextureSet::decode(std::vector<Path>& sources, Progress& progress) {
    // In their order, so that the same ones are left out each time.
    for (Slot& slot : slots_) {
        const auto bytes = progress.cancelled || slot.embedded ? std::string() : read_image_bytes(slot.file);
        if (const Status fits = budget_.take(bytes ? declared_pixels(slot.embedded.value_or(*bytes)) : 0);
            !fits)
            slot.problem = fits.error().message;
    }
    const bool finished = run_stage(progress, "Decoding images", slots_.size(), [&](std::size_t i) {
        if (slots_[i].problem.empty()) decode(slots_[i]);
    });
    for (const Slot& slot : slots_) {
        if (!slot.embedded) sources.push_back(slot.file);
        if (!slot.texture) warnings_.add(slot.named_in, slot.line, "an image is left out: " + slot.problem);
    }
    return finished;
}

bool TextureSet::may_combine(std::uint32_t first, std::uint32_t second, std::string_view what) {
    const Status fits = budget_.take(std::max(pixels_in(get(first)), pixels_in(get(second))));
    if (fits) return true;
    const Slot& slot = slots_[get(second) ? second : first];
    warnings_.add(slot.named_in, slot.line, fmt::format("{} is left out: {}", what, fits.error().message));
    return false;
}

TexturePtr TextureSet::masked(std::uint32_t color, std::uint32_t mask) {
    // Blender names the colour image as the mask too, and means its alpha.
    if (!get(mask) || mask == color) return get(color);
    TexturePtr& texture = masked_[{color, mask}];
    if (texture) return texture;
    if (!may_combine(color, mask, "a mask")) return texture = get(color);
    const auto make = [paints = get(color), covers = get(mask)] {
        return combined(paints, covers, [by_alpha = covers->has_alpha](Texel paint, Texel cover) {
            return Texel(paint.r, paint.g, paint.b, by_alpha ? cover.a : (cover.r + cover.g + cover.b) / 3);
        });
    };
    const Texture& model = *get(get(color) ? color : mask);
    return texture = share_texture(model.file, make(), make, model.nearest);
}

TexturePtr TextureSet::packed(std::uint32_t roughness, std::uint32_t metal, std::optional<float> gloss) {
    const auto [known, added] = packed_.try_emplace({roughness, metal, gloss});
    if (!added || !may_combine(roughness, metal, "a roughness map")) return known->second;
    const auto make = [roughs = get(roughness), metals = get(metal), gloss] {
        return combined(roughs, metals, [&](Texel rough, Texel metallic) {
            return Texel(255, gloss ? 255 - static_cast<int>(*gloss * static_cast<float>(rough.a)) : rough.g,
                         metallic.b, 255);
        });
    };
    return known->second = share_texture({}, make(), make, false);
}

void TextureSet::apply(const MaterialImages& images, Material& material) {
    material.texture = masked(images.color, images.opacity);
    material.emission_map = get(images.emission);
    if (const TexturePtr normals = get(images.normal); normals && holds_normals(*normals))
        material.normal_map = normals;

    material.roughness_metal_map = get(images.roughness_metal);
    const bool by_gloss = get(images.gloss) != nullptr;
    const std::uint32_t roughness = by_gloss ? images.gloss : images.roughness;
    if (!get(roughness) && !get(images.metal)) return;
    material.roughness_metal_map =
        packed(roughness, images.metal, by_gloss ? std::optional(1 - material.roughness) : std::nullopt);
    if (!material.roughness_metal_map) return;
    // These maps stand in for the numbers.
    if (get(roughness)) material.roughness = 1;
    if (get(images.metal)) material.metallic = 1;
}

}  // namespace diorama
