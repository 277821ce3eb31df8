#include "editor/wording/piece_names.h"

#include <algorithm>
#include <array>
#include <set>
#include <vector>

#include "editor/wording/lexicon.h"

namespace diorama {
namespace {

struct Clue {
    std::string_view noun;
    std::string_view words;  ///< Any of these tells it.
    float least_length = 0;
};

/// The surest first. The words are English, French, German and Spanish, for the piece or for a telling part.
constexpr std::array<Clue, 23> clues{{
    {"shower", "shower douche dusche ducha"},
    {"bathtub", "bathtub baignoire badewanne banera"},
    {"toilet", "toilet wc cuvette chasse cistern inodoro"},
    {"washbasin", "washbasin lavabo waschbecken"},
    {"sink", "sink evier spuele fregadero"},
    {"cooker", "cooker hob burner feu cuisiniere herd"},
    {"fridge", "fridge frigo refrigerateur kuehlschrank nevera"},
    {"radiator", "radiator radiateur ailette heizkoerper radiador"},
    {"bed", "bed lit bett cama mattress matress matelas matratze colchon duvet couette headboard", 1.1F},
    {"sofa", "sofa couch canape armrest accoudoir armlehne", 1.25F},
    {"armchair", "armchair fauteuil sessel sillon armrest accoudoir armlehne"},
    {"bench", "bench banc backrest dossier lehne seat assise sitz", 1},
    {"chair", "chair chaise stuhl silla backrest dossier lehne respaldo"},
    {"stool", "stool tabouret hocker taburete assise"},
    {"lamp", "lamp lampe lampara lampshade abatjour bulb ampoule reflecteur leuchte"},
    {"plant", "plant plante pflanze planta foliage leaves feuille"},
    {"wardrobe", "wardrobe armoire kleiderschrank armario"},
    {"desk", "desk bureau schreibtisch escritorio"},
    {"table", "table tisch mesa tabletop plateau"},
    {"cabinet", "cabinet cupboard placard schrank drawer tiroir schublade door porte"},
    {"shelves", "shelf shelves etagere regal estante"},
    {"rug", "rug carpet tapis teppich alfombra"},
    {"mirror", "mirror miroir spiegel espejo"},
}};

std::vector<std::string> words_between_spaces(std::string_view text) {
    std::vector<std::string> words;
    while (!text.empty()) {
        words.emplace_back(text.substr(0, text.find(' ')));
        text.remove_prefix(std::min(text.size(), words.back().size() + 1));
    }
    return words;
}

}  // namespace

std::string_view noun_of_parts(std::span<const std::string> names, float length) {
    std::set<std::string> words;
    for (const std::string& name : names) {
        for (std::string& word : words_between_spaces(plain_words(name))) words.insert(std::move(word));
    }
    const auto is_there = [&](const std::string& word) {
        return words.contains(word) || words.contains(word + 's');
    };
    const auto clue = std::ranges::find_if(clues, [&](const Clue& each) {
        return length >= each.least_length && std::ranges::any_of(words_between_spaces(each.words), is_there);
    });
    return clue == clues.end() ? "" : clue->noun;
}

}  // namespace diorama
