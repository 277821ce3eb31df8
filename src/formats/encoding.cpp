#include "formats/encoding.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <map>
#include <memory>
#include <optional>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#undef near
#undef far
#else
#include <iconv.h>
#endif

namespace diorama {
namespace {

constexpr unsigned utf8_page = 65001;
constexpr unsigned japanese_page = 932;
constexpr unsigned chinese_page = 936;
constexpr unsigned cyrillic_page = 1251;
constexpr unsigned western_page = 1252;
constexpr char32_t not_a_character = 0xFFFFFFFF;

#ifndef _WIN32
/// Null where the system lacks it. Opening one loads a library, so each thread keeps its own.
iconv_t converter_between(unsigned from, unsigned to) {
    using Converter = std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)>;
    thread_local std::map<std::pair<unsigned, unsigned>, Converter> converters;
    const auto [known, added] = converters.try_emplace({from, to}, nullptr, iconv_close);
    if (added) {
        const auto name = [](unsigned page) {
            return page == utf8_page ? "UTF-8" : "CP" + std::to_string(page);
        };
        iconv_t opened = iconv_open(name(to).c_str(), name(from).c_str());
        if (opened != reinterpret_cast<iconv_t>(-1)) known->second.reset(opened);
    }
    return known->second.get();
}
#endif

/// Nothing where the text is not valid in the one code page, or has no spelling in the other.
std::optional<std::string> recode(std::string_view text, unsigned from, unsigned to) {
    std::string result(4 * text.size(), '\0');
#ifdef _WIN32
    std::wstring wide(text.size(), L'\0');
    const int wide_size =
        MultiByteToWideChar(from, MB_ERR_INVALID_CHARS, text.data(), static_cast<int>(text.size()),
                            wide.data(), static_cast<int>(wide.size()));
    BOOL lossy = FALSE;
    const int size =
        WideCharToMultiByte(to, 0, wide.data(), wide_size, result.data(), static_cast<int>(result.size()),
                            nullptr, to == utf8_page ? nullptr : &lossy);
    if (size == 0 || lossy) return std::nullopt;
    result.resize(size);
#else
    iconv_t converter = converter_between(from, to);
    if (converter == nullptr) return std::nullopt;
    char* input = const_cast<char*>(text.data());
    char* output = result.data();
    std::size_t input_left = text.size();
    std::size_t output_left = result.size();
    const std::size_t lossy = iconv(converter, &input, &input_left, &output, &output_left);
    if (lossy != 0) return std::nullopt;
    result.resize(result.size() - output_left);
#endif
    return result;
}

/// Moves `at` past one character, or past at least one byte of what is not one.
char32_t next_character(std::string_view text, std::size_t& at) {
    const auto lead = static_cast<unsigned char>(text[at++]);
    if (lead < 0x80) return lead;
    if (lead < 0xC2 || lead > 0xF4) return not_a_character;
    const unsigned tail = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
    char32_t code = lead & (0x3FU >> tail);
    for (unsigned i = 0; i < tail; ++i, ++at) {
        if (at == text.size() || (text[at] & 0xC0) != 0x80) return not_a_character;
        code = code << 6U | (text[at] & 0x3FU);
    }
    constexpr char32_t least[] = {0, 0x80, 0x800, 0x10000};
    const bool valid = code >= least[tail] && code <= 0x10FFFF && (code < 0xD800 || code >= 0xE000);
    return valid ? code : not_a_character;
}

/// Moves `at` past ASCII, many bytes at a time, and leaves it before the end.
void skip_ascii_words(std::string_view text, std::size_t& at) {
    std::size_t next = at;
    for (std::uint64_t words[4]; next + sizeof words < text.size(); next += sizeof words) {
        std::memcpy(words, text.data() + next, sizeof words);
        if (((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080U) != 0) break;
    }
    at = next;
}

std::size_t find_invalid_utf8(std::string_view text, std::size_t at) {
    while (at < text.size()) {
        skip_ascii_words(text, at);
        const std::size_t start = at;
        if (next_character(text, at) == not_a_character) return start;
    }
    return std::string_view::npos;
}

struct WideEncoding {
    std::size_t unit_bytes = 2;
    bool big_endian = false;

    char32_t unit_at(std::string_view bytes, std::size_t at) const {
        char32_t unit = 0;
        for (std::size_t i = 0; i < unit_bytes; ++i) {
            unit = unit << 8U | static_cast<unsigned char>(bytes[at + (big_endian ? i : unit_bytes - 1 - i)]);
        }
        return unit;
    }
};

/// By its BOM, or else by a start that is mostly ASCII when read this way.
std::optional<WideEncoding> wide_encoding_of(std::string_view bytes) {
    for (const WideEncoding encoding : {WideEncoding{4, false}, {4, true}, {2, false}, {2, true}}) {
        const std::size_t units = std::min<std::size_t>(bytes.size() / encoding.unit_bytes, 256);
        if (units == 0) continue;
        std::size_t ascii = 0;
        for (std::size_t i = 0; i < units; ++i) {
            const char32_t unit = encoding.unit_at(bytes, i * encoding.unit_bytes);
            ascii += unit >= '\t' && unit < 0x7F;
        }
        if (encoding.unit_at(bytes, 0) == 0xFEFF || 4 * ascii > 3 * units) return encoding;
    }
    return std::nullopt;
}

std::string decode_wide(std::string_view bytes, WideEncoding encoding) {
    const std::size_t step = encoding.unit_bytes;
    std::string text;
    text.reserve(bytes.size() / step);
    for (std::size_t at = 0; at + step <= bytes.size(); at += step) {
        char32_t code = encoding.unit_at(bytes, at);
        if (code >= 0xD800 && code < 0xDC00 && at + 2 * step <= bytes.size()) {
            const char32_t low = encoding.unit_at(bytes, at + step);
            if (low >= 0xDC00 && low < 0xE000) {
                code = 0x10000 + ((code - 0xD800) << 10U) + (low - 0xDC00);
                at += step;
            }
        }
        append_utf8(text, code);
    }
    return text;
}

/// Western text has its high bytes alone among ASCII letters; the other scripts have whole words of them.
unsigned likely_code_page(std::string_view line) {
    const auto byte = [&](std::size_t at) { return at < line.size() ? line[at] & 0xFFU : 0U; };
    const auto is_letter = [&](std::size_t at) { return (byte(at) | 0x20U) - 'a' < 26; };
    bool chinese = true;
    bool japanese = false;
    bool cyrillic = false;
    for (std::size_t start = 0; start < line.size(); ++start) {
        std::size_t end = start;
        bool common_hanzi = true;
        bool cyrillic_letters = true;
        for (; byte(end) >= 0x80; ++end) {
            const bool leads = (end - start) % 2 == 0;
            common_hanzi &= byte(end) >= 0xA1 && (!leads || byte(end) <= 0xD7);
            cyrillic_letters &= byte(end) >= 0xC0 || byte(end) == 0xA8 || byte(end) == 0xB8;
        }
        const std::size_t length = end - start;
        if (length == 0) continue;
        const bool inside_word = is_letter(start - 1) && is_letter(end) && length <= 2;
        chinese &= common_hanzi && length % 2 == 0 && !inside_word;
        japanese |= byte(start) > 0x80 && byte(start) < 0xA0 && (length >= 2 || byte(end + 1) > 0x80);
        cyrillic |= cyrillic_letters && length >= 3 && !is_letter(start - 1) && !is_letter(end);
        start = end;
    }
    return chinese ? chinese_page : japanese ? japanese_page : cyrillic ? cyrillic_page : western_page;
}

void append_legacy_line(std::string& text, std::string_view line) {
    std::optional<std::string> decoded = recode(line, likely_code_page(line), utf8_page);
    if (!decoded) decoded = recode(line, western_page, utf8_page);
    if (decoded) {
        text += *decoded;
        return;
    }
    for (const char byte : line) append_utf8(text, static_cast<unsigned char>(byte));
}

char32_t plain_mark(char32_t code) {
    const bool space = code == 0xA0 || (code >= 0x2000 && code <= 0x200B) || code == 0x202F ||
                       code == 0x3000 || code == 0xFEFF;
    return space ? U' ' : code == 0x2212 ? U'-' : code;
}

std::string percent_decoded(std::string_view name) {
    std::string bytes;
    for (std::size_t at = 0; at < name.size(); ++at) {
        const std::string_view digits = name.substr(at + 1, name[at] == '%' ? 2 : 0);
        unsigned char byte = 0;
        const bool escape =
            digits.size() == 2 &&
            std::from_chars(digits.data(), digits.data() + 2, byte, 16).ptr == digits.data() + 2;
        bytes += escape ? static_cast<char>(byte) : name[at];
        at += escape ? 2 : 0;
    }
    return bytes;
}

char32_t loose_character(char32_t code) {
    // The letters under the accents of U+00C0 to U+017F; a dot marks one that stands for itself.
    constexpr std::string_view bare_latin =
        "aaaaaaaceeeeiiiidnooooo.ouuuuy..aaaaaaaceeeeiiiidnooooo.ouuuuy.y"
        "aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiii..jjkk.lllllll"
        "lllnnnnnn...oooooo..rrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzz.";
    if (code == ' ') return '_';
    if (code >= 0xC0 && code < 0x180 && bare_latin[code - 0xC0] != '.') return bare_latin[code - 0xC0];
    const bool capital =
        (code >= 'A' && code <= 'Z') || (code >= 0x391 && code <= 0x3A9) || (code >= 0x410 && code < 0x430);
    if (capital) code += 0x20;
    if (code >= 0x400 && code < 0x410) code += 0x50;
    return code == U'й' ? U'и' : code == U'ё' ? U'е' : code;
}

}  // namespace

void append_utf8(std::string& text, char32_t code) {
    if (code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) code = 0xFFFD;
    const unsigned tail = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    constexpr unsigned lead[] = {0x00, 0xC0, 0xE0, 0xF0};
    text += static_cast<char>(lead[tail] | code >> (6 * tail));
    for (unsigned i = tail; i-- > 0;) text += static_cast<char>(0x80U | (code >> (6 * i) & 0x3FU));
}

std::string to_utf8(std::string bytes) {
    if (const auto wide = wide_encoding_of(bytes)) bytes = decode_wide(bytes, *wide);
    std::size_t marks = 0;
    while (bytes.compare(marks, 3, "\xEF\xBB\xBF") == 0) marks += 3;
    bytes.erase(0, marks);

    std::string text;
    std::size_t done = 0;
    for (std::size_t bad = 0; (bad = find_invalid_utf8(bytes, done)) != std::string::npos;) {
        const std::size_t line_start = bytes.find_last_of("\r\n", bad) + 1;
        const std::size_t line_end = std::min(bytes.find_first_of("\r\n", bad), bytes.size());
        text.append(bytes, done, line_start - done);
        append_legacy_line(text, std::string_view(bytes).substr(line_start, line_end - line_start));
        done = line_end;
    }
    if (done == 0) return bytes;
    text.append(bytes, done);
    return text;
}

void make_marks_plain(std::string& text) {
    std::size_t written = 0;
    std::size_t done = 0;
    const auto keep_up_to = [&](std::size_t end) {
        if (written != done) std::memmove(text.data() + written, text.data() + done, end - done);
        written += end - done;
    };
    for (std::size_t at = 0; at < text.size();) {
        skip_ascii_words(text, at);
        const std::size_t start = at;
        const char32_t code = next_character(text, at);
        if (plain_mark(code) == code) continue;
        keep_up_to(start);
        text[written++] = static_cast<char>(plain_mark(code));
        done = at;
    }
    keep_up_to(text.size());
    text.resize(written);
}

std::string loose_key(std::string_view name) {
    std::u32string codes;
    const std::string text = to_utf8(percent_decoded(name));
    for (std::size_t at = 0; at < text.size();) {
        const char32_t code = plain_mark(next_character(text, at));
        if ((code == 0x3099 || code == 0x309A) && !codes.empty()) {
            codes.back() += code - 0x3098;  // macOS keeps a kana apart from its voicing mark.
        } else if (code < 0x300 || code >= 0x370) {
            codes += loose_character(code);
        }
    }
    std::string key;
    for (const char32_t code : codes) append_utf8(key, code);
    return key;
}

std::vector<std::string> loose_keys(std::string_view name) {
    std::vector<std::string> keys{loose_key(name)};
    if (std::all_of(name.begin(), name.end(), [](char byte) { return (byte & 0x80) == 0; })) return keys;
    for (const unsigned page :
         {874, 932, 936, 949, 950, 1250, 1251, 1252, 1253, 1254, 1255, 1256, 850, 866}) {
        if (auto bytes = recode(name, utf8_page, page)) keys.push_back(loose_key(to_utf8(std::move(*bytes))));
    }
    return keys;
}

}  // namespace diorama
