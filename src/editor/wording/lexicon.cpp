#include "editor/wording/lexicon.h"

#include <algorithm>
#include <map>

namespace diorama {
namespace {

const std::vector<Term>& lexicon() {
    using Sort = Term::Sort;
    static const std::vector<Term> terms{
        {Sort::building, {"wall", "partition"}},
        {Sort::building, {"floor", "ground"}},
        {Sort::building, {"ceiling", "ceil"}},
        {Sort::building, {"roof"}},
        {Sort::building, {"pillar", "column"}},
        {Sort::building, {"beam"}},
        {Sort::building, {"stairs", "stair", "staircase"}},
        {Sort::building, {"railing", "balustrade", "banister", "handrail"}},
        {Sort::building, {"skirting", "baseboard"}},
        {Sort::building, {"ramp"}},
        {Sort::building, {"door"}},
        {Sort::building, {"window", "skylight"}},
        {Sort::against_wall, {"sofa", "couch", "settee", "loveseat", "divan"}},
        {Sort::against_wall, {"armchair", "easy chair", "lounge chair", "recliner"}},
        {Sort::against_wall, {"chair", "seat"}},
        {Sort::against_wall, {"bench"}},
        {Sort::against_wall, {"bed", "cot", "crib", "bunk"}},
        {Sort::against_wall, {"nightstand", "night stand", "bedside table", "night table"}},
        {Sort::against_wall, {"wardrobe", "closet", "armoire"}},
        {Sort::against_wall, {"bookcase", "bookshelf", "bookshelves", "shelving"}},
        {Sort::against_wall, {"sideboard", "dresser", "credenza", "chest of drawers", "tv stand", "commode"}},
        {Sort::against_wall, {"desk", "workstation", "writing table"}},
        {Sort::against_wall, {"fridge", "refrigerator", "freezer"}},
        {Sort::against_wall, {"cooker", "stove", "oven", "hob", "cooktop", "range"}},
        {Sort::against_wall,
         {"counter", "worktop", "countertop", "base cabinet", "base unit", "drawer unit", "corner unit"}},
        {Sort::against_wall, {"tall unit", "larder", "pantry", "tall cabinet"}},
        {Sort::against_wall, {"dishwasher"}},
        {Sort::against_wall, {"washing machine", "washer", "laundry"}},
        {Sort::against_wall, {"bathtub", "bath", "tub"}},
        {Sort::against_wall, {"toilet", "wc", "loo", "lavatory"}},
        {Sort::against_wall, {"piano"}},
        {Sort::free_standing, {"table", "dining set"}},
        {Sort::free_standing, {"stool", "barstool"}},
        {Sort::free_standing, {"pouf", "pouffe", "ottoman", "footstool"}},
        {Sort::free_standing, {"plant", "pot", "flowerpot", "houseplant", "flower", "tree"}},
        {Sort::free_standing, {"vase"}},
        {Sort::free_standing, {"floor lamp", "standard lamp", "standing lamp"}},
        {Sort::free_standing, {"table lamp", "desk lamp", "bedside lamp"}},
        {Sort::free_standing, {"laptop", "computer", "notebook", "pc"}},
        {Sort::free_standing, {"bin", "trash can", "trashcan", "wastebasket"}},
        {Sort::on_wall, {"picture", "painting", "poster", "artwork", "photo", "print"}},
        {Sort::on_wall, {"mirror"}},
        {Sort::on_wall, {"wall lamp", "wall light", "sconce"}},
        {Sort::on_wall, {"wall cabinet", "wall unit", "wall cupboard", "upper cabinet", "cabinet upper"}},
        {Sort::on_wall, {"hood", "extractor", "cooker hood", "range hood"}},
        {Sort::on_wall, {"curtains", "curtain", "drape"}},
        {Sort::on_wall, {"blind", "shade", "shutter"}},
        {Sort::on_wall, {"radiator", "heater", "heating"}},
        {Sort::on_ceiling, {"pendant", "pendant lamp", "chandelier", "hanging lamp", "hanging light"}},
        {Sort::on_ceiling, {"ceiling lamp", "ceiling light"}},
        {Sort::other, {"lamp", "light"}},
        {Sort::other, {"TV", "tv", "television", "telly", "screen"}},
        {Sort::other, {"cabinet", "cupboard", "unit"}},
        {Sort::other, {"sink", "basin", "washbasin", "vanity"}},
        {Sort::other, {"shelf", "shelves", "ledge"}},
        {Sort::other, {"rug", "carpet", "mat"}},
        {Sort::other, {"microwave"}},
        {Sort::other, {"clock"}},
        {Sort::other, {"towel"}},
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
