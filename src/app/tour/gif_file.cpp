#include "app/tour/gif_file.h"

#include <algorithm>
#include <memory>

#include <gif_lib.h>

#include "app/tour/palette.h"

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

bool put_gif_frame(GifFileType* gif, const Palette& palette, std::span<GifPixelType> pixels, int hundredths) {
    std::array<GifColorType, gif_colors> colors{};
    std::ranges::transform(palette.colors(), colors.begin(), [](glm::u8vec3 color) {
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
    Palette palette(shot.frames, unchanged_pixel);
    std::vector<GifPixelType> pixels(static_cast<std::size_t>(gif->SWidth) * gif->SHeight);
    std::vector<glm::ivec3> drawn(pixels.size(), glm::ivec3(-gif_colors));
    for (const Image& frame : shot.frames) {
        for (std::size_t i = 0; i < pixels.size(); ++i) {
            const glm::ivec3 color = color_at(frame, i);
            const bool changed = glm::length(glm::vec3(color - drawn[i])) > unnoticed_change;
            pixels[i] = changed ? palette.nearest(color) : unchanged_pixel;
            if (changed) drawn[i] = color;
        }
        if (!put_gif_frame(gif, palette, pixels, shot.hundredths_a_frame)) return false;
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
