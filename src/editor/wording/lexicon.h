// Everyday English words for furniture and for the parts of a building, and what each says of its thing.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace diorama {

struct Term {
    enum class Sort {
        building,
        against_wall,  ///< It stands, and has a back.
        free_standing,
        on_wall,
        on_ceiling,
        other,
    };

    Sort sort = Sort::other;
    std::vector<std::string_view> names;  ///< Synonyms, the usual one first.
};

/// In small letters, without numbers: "lounge sofa" for `loungeSofa_2`.
std::string plain_words(std::string_view name);

/// Those that `name` holds as whole words, in their order there. "Floor lamp" is one term, and no floor.
std::vector<const Term*> terms_in(std::string_view name);

/// The terms that someone may mean who has typed this much.
std::vector<const Term*> terms_starting(std::string_view typed);

}  // namespace diorama
