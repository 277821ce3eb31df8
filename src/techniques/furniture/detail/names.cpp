#include "techniques/furniture/detail/names.h"

#include <charconv>
#include <string>
#include <vector>

namespace diorama {
namespace {

// Each word stands between spaces.
constexpr std::string_view furniture_nouns =
    " armchair art basin bath bathtub bed bench bookcase bookshelf cabinet carpet chair chandelier chest "
    "clock"
    " closet commode cooker couch counter cupboard curtain desk dishwasher dresser fridge lamp laptop "
    "microwave"
    " mirror monitor nightstand ottoman oven painting pendant piano picture plant poster pouf radiator"
    " refrigerator rug sconce shelf sideboard sink sofa stool stove table television toilet towel tree tv "
    "vase"
    " wardrobe washbasin ";
constexpr std::string_view building_nouns =
    " balustrade baseboard beam boden ceiling column decke floor ground mur pared pillar plafond railing roof"
    " skirting skylight stair staircase suelo techo wall wand ";
constexpr std::string_view member_nouns =
    " armrest backrest blanket comforter cushion drawer duvet faucet handle headboard knob leg mattress"
    " pillow quilt sheet tap ";
constexpr std::string_view door_nouns = " door deur porta porte puerta tuer ";

/// In lower case: "FloorLamp.001" gives "floor" and "lamp".
std::vector<std::string> words_of_name(std::string_view name) {
    std::vector<std::string> words;
    char last = ' ';
    const auto is_lower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    const auto is_upper = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
    for (const char letter : name) {
        if (is_lower(letter) || is_upper(letter)) {
            if (is_upper(letter) ? !is_upper(last) : !is_lower(last) && !is_upper(last)) words.emplace_back();
            words.back() += is_upper(letter) ? static_cast<char>(letter - 'A' + 'a') : letter;
        }
        last = letter;
    }
    return words;
}

/// The list's own spelling of the word or of its singular; empty if it has neither.
std::string_view listed(std::string_view list, const std::string& word) {
    if (const std::size_t at = list.find(' ' + word + ' '); at != std::string_view::npos)
        return list.substr(at + 1, word.size());
    return word.size() > 3 && word.back() == 's' ? listed(list, word.substr(0, word.size() - 1)) : "";
}

int number_after(std::string_view name, std::string_view mark) {
    const std::size_t at = name.find(mark);
    int number = 0;
    if (at != std::string_view::npos)
        std::from_chars(name.data() + at + mark.size(), name.data() + name.size(), number);
    return number;
}

}  // namespace

NameMeaning meaning_of(std::string_view name) {
    NameMeaning meaning;
    if (name.find("sweethome3d_") != std::string_view::npos) {
        meaning.is_member = true;
        meaning.hinge = number_after(name, "sweethome3d_hinge_");
        meaning.on_hinge = number_after(name, "_on_hinge_");
        return meaning;
    }
    if (name.find("door_opens_left") != std::string_view::npos) meaning.swing = 1;
    if (name.find("door_opens_right") != std::string_view::npos) meaning.swing = -1;
    const std::vector<std::string> words = words_of_name(name);
    for (const std::string& word : words) {
        // In a table lamp and a desk chair, the last noun is the thing.
        if (const std::string_view noun = listed(furniture_nouns, word); !noun.empty()) meaning.noun = noun;
        meaning.is_member |= !listed(member_nouns, word).empty();
        meaning.is_door |= !listed(door_nouns, word).empty();
    }
    if (words.empty() || !meaning.noun.empty() || meaning.is_member || meaning.is_door) return meaning;
    // Sweet Home 3D calls floors and ceilings `room_17_113`.
    const bool is_room =
        words.size() == 1 && number_after(name, "room_") > 0 && name.find('_') != name.rfind('_');
    meaning.is_building = is_room || !listed(building_nouns, words.front()).empty();
    return meaning;
}

}  // namespace diorama
