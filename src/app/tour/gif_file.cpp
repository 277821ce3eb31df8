#include "app/tour/gif_file.h"

#include <algorithm>
#include <array>
#include <memory>

#include <gif_lib.h>
#include <vl/kmeans.h>

namespace diorama {
namespace {

constexpr int gif_color_bits = 8;
constexpr int gif_colors = 1 << gif_color_bits;
constexpr GifPixelType unchanged_pixel = gif_colors - 1;
/// In levels of 255. A pixel that is this near its colour on screen is not drawn again.
constexpr float unnoticed_change = 5;

struct CloseGif {
    void operator()(GifFileType* gif) const { EGifCloseFile(gif, nullptr); }
};

vec3 color_at(const Image& image, std::size_t pixel) {
    return {image.rgba[4 * pixel], image.rgba[4 * pixel + 1], image.rgba[4 * pixel + 2]};
}

/// Its centres are the colours.
using KMeansPalette = std::unique_ptr<VlKMeans, void (*)(VlKMeans*)>;

KMeansPalette palette_for(std::span<const Image> frames) {
    constexpr std::size_t enough_samples = 30'000;
    const std::size_t area = frames.front().rgba.size() / 4;
    const std::size_t stride = (area * frames.size() / enough_samples) | 1U;
    std::vector<vec3> samples;
    for (std::size_t i = 0; i < area * frames.size(); i += stride)
        samples.push_back(color_at(frames[i / area], i % area));
    // So that the same frames always give the same file.
    vl_set_num_threads(1);
    vl_rand_init(vl_get_rand());
    KMeansPalette palette(vl_kmeans_new(VL_TYPE_FLOAT, VlDistanceL2), vl_kmeans_delete);
    vl_kmeans_init_centers_plus_plus(palette.get(), samples.data(), 3, samples.size(),
                                     std::min<std::size_t>(samples.size(), unchanged_pixel));
    vl_kmeans_refine_centers(palette.get(), samples.data(), samples.size());
    return palette;
}

int append_gif_bytes(GifFileType* gif, const GifByteType* bytes, int count) {
    static_cast<std::string*>(gif->UserData)->append(bytes, bytes + count);
    return count;
}

bool put_endless_loop(GifFileType* gif) {
    constexpr std::string_view application = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> for_ever{1, 0, 0};
    return EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) == GIF_OK &&
           EGifPutExtensionBlock(gif, application.size(), application.data()) == GIF_OK &&
           EGifPutExtensionBlock(gif, for_ever.size(), for_ever.data()) == GIF_OK &&
           EGifPutExtensionTrailer(gif) == GIF_OK;
}

bool put_gif_frame(GifFileType* gif, const VlKMeans* palette, std::span<GifPixelType> pixels,
                   int hundredths) {
    std::array<GifColorType, gif_colors> colors{};
    const std::span centers(static_cast<const vec3*>(vl_kmeans_get_centers(palette)),
                            vl_kmeans_get_num_centers(palette));
    std::ranges::transform(centers, colors.begin(), [](vec3 center) {
        const glm::u8vec3 color = glm::round(center);
        return GifColorType{color.r, color.g, color.b};
    });
    const ColorMapObject map{gif_colors, gif_color_bits, false, colors.data()};
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths, unchanged_pixel};
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&control, extension.data());
    return EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()) == GIF_OK &&
           EGifPutImageDesc(gif, 0, 0, gif->SWidth, gif->SHeight, false, &map) == GIF_OK &&
           EGifPutLine(gif, pixels.data(), static_cast<int>(pixels.size())) == GIF_OK;
}

bool put_gif_shot(GifFileType* gif, const GifShot& shot) {
    if (shot.frames.empty()) return true;
    const KMeansPalette palette = palette_for(shot.frames);
    std::vector<GifPixelType> pixels(static_cast<std::size_t>(gif->SWidth) * gif->SHeight);
    std::vector<vec3> drawn(pixels.size(), vec3(-gif_colors));
    for (const Image& frame : shot.frames) {
        std::vector<std::size_t> changed;
        std::vector<vec3> colors;
        for (std::size_t i = 0; i < pixels.size(); ++i) {
            const vec3 color = color_at(frame, i);
            if (glm::distance(color, drawn[i]) <= unnoticed_change) continue;
            changed.push_back(i);
            colors.push_back(drawn[i] = color);
        }
        std::vector<vl_uint32> nearest(colors.size());
        vl_kmeans_quantize(palette.get(), nearest.data(), nullptr, colors.data(), colors.size());
        std::ranges::fill(pixels, unchanged_pixel);
        for (std::size_t i = 0; i < changed.size(); ++i)
            pixels[changed[i]] = static_cast<GifPixelType>(nearest[i]);
        if (!put_gif_frame(gif, palette.get(), pixels, shot.hundredths_a_frame)) return false;
    }
    return true;
}

}  // namespace

Result<std::string> encode_gif(std::span<const GifShot> shots) {
    std::optional<glm::ivec2> size;
    for (const GifShot& shot : shots) {
        for (const Image& frame : shot.frames) {
            const glm::ivec2 own(frame.width, frame.height);
            if (std::exchange(size, own).value_or(own) != own) return fail("its frames differ in size");
        }
    }
    if (!size) return fail("it has no frames");

    std::string bytes;
    std::unique_ptr<GifFileType, CloseGif> gif(EGifOpen(&bytes, append_gif_bytes, nullptr));
    if (!gif) return fail("there is no memory for it");
    EGifSetGifVersion(gif.get(), true);
    const auto put_shot = [&](const GifShot& shot) { return put_gif_shot(gif.get(), shot); };
    if (EGifPutScreenDesc(gif.get(), size->x, size->y, gif_color_bits, 0, nullptr) != GIF_OK ||
        !put_endless_loop(gif.get()) || !std::ranges::all_of(shots, put_shot)) {
        return fail("giflib failed with code {}", gif->Error);
    }
    gif.reset();  // This writes its end.
    return bytes;
}

}  // namespace diorama
