#include "ui/system_fonts.h"

#include <cstdlib>
#include <vector>

#include "formats/text_file.h"

namespace diorama {
namespace {

std::vector<std::string_view> font_files(Typeface face) {
    switch (face) {
        case Typeface::regular:
            return {"opentype/inter/Inter-Regular.otf",
                    "inter/Inter-Regular.otf",
                    "segoeui.ttf",
                    "Supplemental/Arial.ttf",
                    "noto/NotoSans-Regular.ttf",
                    "truetype/dejavu/DejaVuSans.ttf",
                    "TTF/DejaVuSans.ttf",
                    "dejavu-sans-fonts/DejaVuSans.ttf"};
        case Typeface::bold:
            return {"opentype/inter/Inter-SemiBold.otf", "inter/Inter-SemiBold.otf", "seguisb.ttf",
                    "Supplemental/Arial Bold.ttf"};
        case Typeface::symbols:
            return {"truetype/dejavu/DejaVuSans.ttf", "TTF/DejaVuSans.ttf", "seguisym.ttf"};
        case Typeface::chinese:
            return {"truetype/droid/DroidSansFallbackFull.ttf", "opentype/noto/NotoSansCJK-Regular.ttc",
                    "noto-cjk/NotoSansCJK-Regular.ttc", "msyh.ttc", "Supplemental/Arial Unicode.ttf"};
    }
    return {};
}

std::vector<std::filesystem::path> font_folders() {
    if (const char* windows = std::getenv("WINDIR")) return {path_from_text(windows) / "Fonts"};
    return {"/usr/share/fonts", "/usr/local/share/fonts", "/System/Library/Fonts"};
}

}  // namespace

std::string read_system_font(Typeface face) {
    constexpr std::uintmax_t max_font_bytes = 64U << 20U;
    for (const std::string_view name : font_files(face)) {
        for (const std::filesystem::path& folder : font_folders()) {
            if (auto bytes = read_binary_file(folder / path_from_text(name), max_font_bytes))
                return std::move(*bytes);
        }
    }
    return {};
}

}  // namespace diorama
