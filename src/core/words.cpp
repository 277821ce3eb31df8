#include "core/words.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numeric>

#include <fast_float/fast_float.h>

namespace diorama {
namespace {

/// What a space becomes in a command that is copied from a web page.
constexpr std::string_view no_break_space = "\xC2\xA0";

/// The bytes of the blank that the text starts with; 0 if there is none.
std::size_t blank_length(std::string_view text) {
    if (text.starts_with(no_break_space)) return no_break_space.size();
    return text[0] == ' ' || text[0] == '\t' || text[0] == '\r' || text[0] == '\n' ? 1 : 0;
}

Result<double> parse_number(std::string_view text) {
    const std::string_view digits = text.starts_with('+') && !text.starts_with("+-") ? text.substr(1) : text;
    double value = 0;
    // A number too large for a double is read as infinite, and one too small as 0.
    const auto [end, error] = fast_float::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (error == std::errc::invalid_argument || end != digits.data() + digits.size())
        return fail("'{}' is not a number", text);
    if (!std::isfinite(value)) return fail("'{}' is not a finite number", text);
    if (std::abs(value) > largest_number) return fail("{} is past the limit of {:.0f}", text, largest_number);
    return value;
}

/// The edit distance. Two swapped neighbours count as one edit.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    std::vector<std::size_t> above = row;
    for (std::size_t i = 1; i <= from.size(); ++i) {
        const std::vector<std::size_t> two_above = std::exchange(above, row);
        row[0] = i;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            const std::size_t replaced = above[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1);
            row[j] = std::min({replaced, above[j] + 1, row[j - 1] + 1});
            const bool swapped = i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1];
            if (swapped) row[j] = std::min(row[j], two_above[j - 2] + 1);
        }
    }
    return row.back();
}

}  // namespace

Result<std::vector<Word>> split_words(std::string_view line) {
    std::vector<Word> words;
    bool in_word = false;
    bool in_quotes = false;
    bool key_possible = false;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const char letter = line[i];
        if (!in_quotes && letter == '#') break;
        if (const std::size_t blank = in_quotes ? 0 : blank_length(line.substr(i)); blank > 0) {
            i += blank - 1;
            in_word = false;
            continue;
        }
        if (!in_word) {
            words.emplace_back();
            in_word = key_possible = true;
        }
        Word& word = words.back();
        if (in_quotes && line.substr(i).starts_with("\"\"")) {
            word.text += line[++i];
        } else if (letter == '"') {
            in_quotes = !in_quotes;
            key_possible = false;
        } else if (letter == '=' && key_possible && !word.text.empty()) {
            word.key = std::exchange(word.text, {});
            key_possible = false;
        } else {
            key_possible = key_possible && ((letter >= 'a' && letter <= 'z') || letter == '_');
            word.text += letter;
        }
    }
    if (in_quotes) return fail("a double quote is never closed");
    return words;
}

Result<glm::dvec3> parse_numbers(std::string_view text, int count) {
    assert(count >= 1 && count <= 3);
    if (std::count(text.begin(), text.end(), ',') != count - 1) {
        if (count == 1) return fail("'{}' is not one number; decimals take a point", text);
        return fail("'{}' is not {} numbers with commas between them and no spaces", text, count);
    }
    glm::dvec3 values(0);
    for (int i = 0; i < count; ++i) {
        const std::string_view field = text.substr(0, text.find(','));
        const auto value = parse_number(field);
        if (!value) return value.error();
        values[i] = *value;
        text.remove_prefix(std::min(text.size(), field.size() + 1));
    }
    return values;
}

Result<bool> parse_switch(std::string_view text) {
    if (text == "on" || text == "1" || text == "true") return true;
    if (text == "off" || text == "0" || text == "false") return false;
    return fail("'{}' is neither on (1) nor off (0)", text);
}

Result<double> parse_unit(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, double>, 5> units{
        {{"m", 1}, {"cm", 0.01}, {"mm", 0.001}, {"in", 0.0254}, {"ft", 0.3048}}};
    for (const auto& [name, metres] : units) {
        if (text == name) return metres;
    }
    const auto metres = parse_number(text);
    if (!metres || *metres <= 0) {
        return fail("'{}' is not a unit: use m, cm, mm, in, ft, or a number of metres above 0", text);
    }
    return *metres;
}

std::string as_word(std::string_view text) {
    constexpr std::size_t none = std::string_view::npos;
    if (!text.empty() && text.find_first_of(" \t\r\n#\"=") == none && text.find(no_break_space) == none)
        return std::string(text);
    std::string word = "\"";
    for (const char letter : text) word.append(letter == '"' ? 2 : 1, letter);
    return word + '"';
}

std::string as_word(vec3 value) {
    return fmt::format("{},{},{}", value.x, value.y, value.z);
}

std::string as_words(const Ray& ray) {
    return fmt::format("from={} dir={}", as_word(ray.origin), as_word(ray.direction));
}

std::string suggestion(std::string_view typed, std::span<const std::string_view> known) {
    constexpr std::size_t longest_compared = 80;
    if (typed.size() > longest_compared) return {};
    std::size_t least = 3 + typed.size() / 8;
    std::string_view nearest;
    for (const std::string_view name : known) {
        const std::size_t distance = edit_distance(typed, name);
        if (distance < least && distance < typed.size()) {
            least = distance;
            nearest = name;
        }
    }
    return nearest.empty() ? "" : fmt::format("; did you mean '{}'?", nearest);
}

}  // namespace diorama
