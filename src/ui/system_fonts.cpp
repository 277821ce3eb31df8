#include "ui/system_fonts.h"

#include <array>
#include <memory>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#undef near
#undef far
#else
#include <fontconfig/fontconfig.h>
#endif

#include "formats/encoding.h"
#include "formats/text_file.h"

namespace diorama {

#ifdef _WIN32
std::string read_system_font(Typeface face) {
    constexpr std::array families{L"Segoe UI", L"Segoe UI Semibold", L"Segoe UI Symbol", L"Microsoft YaHei"};
    HDC context = CreateCompatibleDC(nullptr);
    HFONT font = CreateFontW(0, 0, 0, 0, FW_DONTCARE, FALSE, FALSE, FALSE, DEFAULT_CHARSET,
                             OUT_TT_ONLY_PRECIS, 0, 0, FF_SWISS, families.at(static_cast<std::size_t>(face)));
    SelectObject(context, font);
    // A font that is one of a collection needs the whole of it.
    constexpr DWORD collection = 0x66637474;  // "ttcf"
    const DWORD table = GetFontData(context, collection, 0, nullptr, 0) != GDI_ERROR ? collection : 0;
    const DWORD size = GetFontData(context, table, 0, nullptr, 0);
    std::string bytes(size == GDI_ERROR ? 0 : size, '\0');
    if (GetFontData(context, table, 0, bytes.data(), static_cast<DWORD>(bytes.size())) != size) bytes.clear();
    DeleteDC(context);
    DeleteObject(font);
    return bytes;
}
#else
std::string read_system_font(Typeface face) {
    constexpr std::uintmax_t max_font_bytes = 64U << 20U;
    constexpr std::array patterns{"Inter,sans\\-serif", "Inter,sans\\-serif:semibold", "DejaVu Sans",
                                  "Droid Sans Fallback:charset=3042 4e00"};
    static const std::unique_ptr<FcConfig, void (*)(FcConfig*)> config(FcInitLoadConfigAndFonts(),
                                                                       FcConfigDestroy);
    const std::unique_ptr<FcPattern, void (*)(FcPattern*)> pattern(
        FcNameParse(reinterpret_cast<const FcChar8*>(patterns.at(static_cast<std::size_t>(face)))),
        FcPatternDestroy);
    FcConfigSubstitute(config.get(), pattern.get(), FcMatchPattern);
    FcDefaultSubstitute(pattern.get());
    FcResult result{};
    const std::unique_ptr<FcFontSet, void (*)(FcFontSet*)> fonts(
        FcFontSort(config.get(), pattern.get(), FcFalse, nullptr, &result), FcFontSetDestroy);
    for (int i = 0; fonts && i < fonts->nfont; ++i) {
        FcChar8* name = nullptr;
        if (FcPatternGetString(fonts->fonts[i], FC_FILE, 0, &name) != FcResultMatch) continue;
        // Dear ImGui reads no bitmap, Type 1 or web font.
        const std::filesystem::path file(reinterpret_cast<const char*>(name));
        const std::string kind = loose_key(path_text(file.extension()));
        if (kind != ".ttf" && kind != ".otf" && kind != ".ttc") continue;
        if (auto bytes = read_binary_file(file, max_font_bytes)) return std::move(*bytes);
    }
    return {};
}
#endif

}  // namespace diorama
