#include "formats/encoding.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <new>
#include <utility>
#include <vector>

#include <iconv.h>
#include <uchardet.h>
#include <utf8proc.h>

namespace diorama {
namespace {

constexpr char32_t not_a_character = 0xFFFFFFFF;

/// Moves `at` past one character, or past one byte of what is not one.
char32_t next_character(std::string_view text, std::size_t& at) {
    utf8proc_int32_t code = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(&text[at]),
                                         static_cast<utf8proc_ssize_t>(text.size() - at), &code);
    at += length > 0 ? length : 1;
    return length > 0 ? static_cast<char32_t>(code) : not_a_character;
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

/// The lines that are not UTF-8, without their ends.
std::vector<std::string_view> code_page_lines(std::string_view text) {
    std::vector<std::string_view> lines;
    for (std::size_t at = 0; (at = find_invalid_utf8(text, at)) != std::string_view::npos;) {
        const std::size_t start = text.find_last_of("\r\n", at) + 1;
        at = std::min(text.find_first_of("\r\n", at), text.size());
        lines.push_back(text.substr(start, at - start));
    }
    return lines;
}

/// An empty name is uchardet's answer where it cannot tell.
std::string guess_code_page(const std::vector<std::string_view>& lines) {
    const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), uchardet_delete);
    std::string sample;
    for (const std::string_view line : lines) sample.append(line) += '\n';
    uchardet_handle_data(detector.get(), sample.data(), sample.size());
    uchardet_data_end(detector.get());
    const std::string name = uchardet_get_charset(detector.get());
    // Strict Shift JIS has a yen sign where Windows has the backslash of its paths.
    return name == "SHIFT_JIS" ? "CP932" : name.empty() ? "ISO-8859-1" : name;
}

struct Encoding {
    const char* name = nullptr;
    std::size_t unit_bytes = 1;
};

/// uchardet knows UTF-16 and UTF-32 only by a BOM. Without one, our formats start with an ASCII character.
Encoding wide_encoding_of(std::string_view bytes) {
    using namespace std::string_view_literals;
    std::string start(bytes.substr(0, 4));
    std::ranges::replace_if(
        start, [](char byte) { return byte >= '\t' && byte < 0x7F; }, 'a');
    if (start == "a\0\0\0"sv || start == "\xFF\xFE\0\0"sv) return {"UTF-32LE", 4};
    if (start == "\0\0\0a"sv || start == "\0\0\xFE\xFF"sv) return {"UTF-32BE", 4};
    if (start.starts_with("a\0"sv) || start.starts_with("\xFF\xFE")) return {"UTF-16LE", 2};
    if (start.starts_with("\0a"sv) || start.starts_with("\xFE\xFF")) return {"UTF-16BE", 2};
    return {};
}

/// A byte that means nothing in a code page keeps its number, so that names which differ stay different.
void append_converted(std::string& text, std::string_view bytes, Encoding from) {
    iconv_t opened = iconv_open("UTF-8", from.name);
    const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> converter(
        opened == reinterpret_cast<iconv_t>(-1) ? nullptr : opened, iconv_close);
    std::array<char, 4096> buffer{};
    const auto convert = [&](char** input, std::size_t* input_left) {
        char* output = buffer.data();
        std::size_t room = buffer.size();
        const bool failed = iconv(opened, input, input_left, &output, &room) == SIZE_MAX && errno != E2BIG;
        text.append(buffer.data(), output);
        return !failed;
    };
    char* input = const_cast<char*>(bytes.data());
    for (std::size_t left = bytes.size(); left >= from.unit_bytes;) {
        if (converter && convert(&input, &left)) continue;
        if (left < from.unit_bytes) break;
        append_utf8(text, from.unit_bytes == 1 ? static_cast<unsigned char>(*input) : not_a_character);
        input += from.unit_bytes;
        left -= from.unit_bytes;
    }
    if (converter) convert(nullptr, nullptr);  // It may hold back a letter that an accent could follow.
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

}  // namespace

void append_utf8(std::string& text, char32_t code) {
    const auto number = static_cast<utf8proc_int32_t>(code);
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto length =
        utf8proc_encode_char(utf8proc_codepoint_valid(number) ? number : 0xFFFD, bytes.data());
    text.append(bytes.begin(), bytes.begin() + length);
}

std::string to_utf8(std::string bytes, std::string* code_page) {
    if (const Encoding wide = wide_encoding_of(bytes); wide.name != nullptr) {
        const std::string units = std::exchange(bytes, {});
        append_converted(bytes, units, wide);
    }
    std::size_t marks = 0;
    while (bytes.compare(marks, 3, "\xEF\xBB\xBF") == 0) marks += 3;
    bytes.erase(0, marks);

    const std::vector<std::string_view> lines = code_page_lines(bytes);
    if (lines.empty()) return bytes;
    std::string own_code_page;
    if (code_page == nullptr) code_page = &own_code_page;
    if (code_page->empty()) *code_page = guess_code_page(lines);
    std::string text;
    std::size_t done = 0;
    for (const std::string_view line : lines) {
        const std::size_t start = line.data() - bytes.data();
        text.append(bytes, done, start - done);
        append_converted(text, line, {code_page->c_str()});
        done = start + line.size();
    }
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
    const std::string text = to_utf8(percent_decoded(name));
    constexpr auto options = UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK;
    utf8proc_uint8_t* folded = nullptr;
    const auto length = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                                     &folded, static_cast<utf8proc_option_t>(options));
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(folded, std::free);
    if (length < 0) throw std::bad_alloc();  // The text is valid, so nothing else can fail.
    std::string key(folded, folded + length);
    std::ranges::replace(key, ' ', '_');
    return key;
}

}  // namespace diorama
