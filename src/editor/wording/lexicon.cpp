#include "editor/wording/lexicon.h"

#include <algorithm>
#include <map>

namespace diorama {
namespace {

const std::vector<Term>& lexicon() {
    using enum Term::Sort;
    static const std::vector<Term> terms{
        {building, {"wall", "partition"}},
        {building, {"floor", "ground"}},
        {building, {"ceiling", "ceil"}},
        {building, {"roof"}},
        {building, {"pillar", "column"}},
        {building, {"beam"}},
        {building, {"stairs", "stair", "staircase"}},
        {building, {"railing", "balustrade", "banister", "handrail"}},
        {building, {"skirting", "baseboard"}},
        {building, {"ramp"}},
        {building, {"door"}},
        {building, {"window", "skylight"}},
        {against_wall, {"sofa", "couch", "settee", "loveseat", "divan"}},
        {against_wall, {"armchair", "easy chair", "lounge chair", "recliner"}},
        {against_wall, {"chair", "seat"}},
        {against_wall, {"bench"}},
        {against_wall, {"bed", "cot", "crib", "bunk"}},
        {against_wall, {"nightstand", "night stand", "bedside table", "night table"}},
        {against_wall, {"wardrobe", "closet", "armoire"}},
        {against_wall, {"bookcase", "bookshelf", "bookshelves", "shelving"}},
        {against_wall, {"sideboard", "dresser", "credenza", "chest of drawers", "tv stand", "commode"}},
        {against_wall, {"desk", "workstation", "writing table"}},
        {against_wall, {"fridge", "refrigerator", "freezer"}},
        {against_wall, {"cooker", "stove", "oven", "hob", "cooktop", "range"}},
        {against_wall,
         {"counter", "worktop", "countertop", "base cabinet", "base unit", "drawer unit", "corner unit"}},
        {against_wall, {"tall unit", "larder", "pantry", "tall cabinet"}},
        {against_wall, {"dishwasher"}},
        {against_wall, {"washing machine", "washer", "laundry"}},
        {against_wall, {"bathtub", "bath", "tub"}},
        {against_wall, {"toilet", "wc", "loo", "lavatory"}},
        {against_wall, {"piano"}},
        {free_standing, {"table", "dining set"}},
        {free_standing, {"stool", "barstool"}},
        {free_standing, {"pouf", "pouffe", "ottoman", "footstool"}},
        {free_standing, {"plant", "pot", "flowerpot", "houseplant", "flower", "tree"}},
        {free_standing, {"vase"}},
        {free_standing, {"floor lamp", "standard lamp", "standing lamp"}},
        {free_standing, {"table lamp", "desk lamp", "bedside lamp"}},
        {free_standing, {"laptop", "computer", "notebook", "pc"}},
        {free_standing, {"bin", "trash can", "trashcan", "wastebasket"}},
        {on_wall, {"picture", "painting", "poster", "artwork", "photo", "print"}},
        {on_wall, {"mirror"}},
        {on_wall, {"wall lamp", "wall light", "sconce"}},
        {on_wall, {"wall cabinet", "wall unit", "wall cupboard", "upper cabinet", "cabinet upper"}},
        {on_wall, {"hood", "extractor", "cooker hood", "range hood"}},
        {on_wall, {"curtains", "curtain", "drape"}},
        {on_wall, {"blind", "shade", "shutter"}},
        {on_wall, {"radiator", "heater", "heating"}},
        {on_ceiling, {"pendant", "pendant lamp", "chandelier", "hanging lamp", "hanging light"}},
        {on_ceiling, {"ceiling lamp", "ceiling light"}},
        {other, {"lamp", "light"}},
        {other, {"TV", "tv", "television", "telly", "screen"}},
        {other, {"cabinet", "cupboard", "unit"}},
        {other, {"sink", "basin", "washbasin", "vanity"}},
        {other, {"shelf", "shelves", "ledge"}},
        {other, {"rug", "carpet", "mat"}},
        {other, {"microwave"}},
        {other, {"clock"}},
        {other, {"towel"}},
    };
    return terms;
}

const Term* term_called(std::string_view words) {
    static const auto by_name = [] {
        std::map<std::string_view, const Term*> all;
        for (const Term& term : lexicon()) {
            for (const std::string_view name : term.names) all.emplace(name, &term);
        }
        return all;
    }();
    auto found = by_name.find(words);
    if (found == by_name.end() && words.ends_with('s'))
        found = by_name.find(words.substr(0, words.size() - 1));
    return found == by_name.end() ? nullptr : found->second;
}

}  // namespace

std::string plain_words(std::string_view name) {
    const auto is_small = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    std::string words;
    char before = ' ';
    for (const char letter : name) {
        const bool capital = letter >= 'A' && letter <= 'Z';
        const bool in_word = capital || is_small(letter) || static_cast<unsigned char>(letter) >= 0x80;
        if ((!in_word || (capital && is_small(before))) && !words.empty() && words.back() != ' ')
            words += ' ';
        if (in_word) words += capital ? static_cast<char>(letter - 'A' + 'a') : letter;
        before = letter;
    }
    if (words.ends_with(' ')) words.pop_back();
    return words;
}

std::vector<const Term*> terms_in(std::string_view name) {
    constexpr int longest_term = 3;  // words
    const std::string words = plain_words(name) + ' ';
    std::vector<const Term*> found;
    for (std::string_view rest = words; !rest.empty();) {
        const Term* longest = nullptr;
        std::size_t taken = rest.find(' ');
        std::size_t end = taken;
        for (int count = 0; count < longest_term && end != std::string_view::npos; ++count) {
            if (const Term* term = term_called(rest.substr(0, end))) {
                longest = term;
                taken = end;
            }
            end = rest.find(' ', end + 1);
        }
        if (longest) found.push_back(longest);
        rest.remove_prefix(taken + 1);
    }
    return found;
}

std::vector<const Term*> terms_starting(std::string_view typed) {
    // Fewer letters start too many words.
    constexpr std::size_t least_letters = 3;
    const std::string words = plain_words(typed);
    if (const Term* whole = term_called(words)) return {whole};
    std::vector<const Term*> found;
    if (words.size() < least_letters) return found;
    for (const Term& term : lexicon()) {
        if (std::ranges::any_of(term.names, [&](std::string_view name) { return name.starts_with(words); }))
            found.push_back(&term);
    }
    return found;
}

}  // namespace diorama
