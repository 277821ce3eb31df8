#include "ui/key_names.h"

namespace diorama {
namespace {

std::string printed_on_key(char key, const Keyboard& on) {
    const auto found = on.typed.find(key);
    if (found == on.typed.end() || found->second.empty()) return {key};
    std::string name = found->second;
    const auto first = static_cast<unsigned char>(name.front());
    const auto last = static_cast<unsigned char>(name.back());
    // Keyboards for other scripts, such as Cyrillic, have the US letters printed on them as well.
    constexpr unsigned char last_latin_lead_byte = 0xC5;
    if (first > last_latin_lead_byte) return {key};
    // In ASCII and in Latin-1, a capital letter is 32 below its small letter.
    const bool is_small =
        name.size() == 1 ? last >= 'a' && last <= 'z' : first == 0xC3 && last >= 0xA0 && last < 0xBF;
    if (is_small) name.back() = static_cast<char>(last - 32);
    return name;
}

std::string printed_word(std::string_view word, const Keyboard& on) {
    // A shortcut goes by the printed letter already.
    if (word.starts_with("Ctrl")) return (on.is_mac ? "Cmd" : "Ctrl") + std::string(word.substr(4));
    if (word.starts_with("Shift+")) return "Shift+" + printed_word(word.substr(6), on);
    if (word == "Backspace" && on.is_mac) return "Delete";
    // One key, or the four that walk.
    if ((word.size() != 1 && word.size() != 4) || word.find_first_not_of(positional_keys) != word.npos)
        return std::string(word);
    std::string printed;
    for (const char key : word) printed += printed_on_key(key, on);
    return printed;
}

}  // namespace

Keyboard& keyboard() {
    static Keyboard current;
    return current;
}

std::string printed_keys(std::string_view keys, const Keyboard& on) {
    const std::size_t space = keys.find(' ');
    const std::string first = printed_word(keys.substr(0, space), on);
    return space == keys.npos ? first : first + ' ' + printed_keys(keys.substr(space + 1), on);
}

}  // namespace diorama
