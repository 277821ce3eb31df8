// A vocabulary of English words for furniture and building parts, each with its usual placement.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace diorama {

struct Term {
    enum class Sort {
        building,
        against_wall,  ///< Stands on the floor, and has a back.
        free_standing,
        on_wall,
        on_ceiling,
        other,
    };

    Sort sort = Sort::other;
    std::vector<std::string_view> names;  ///< Synonyms, the usual one first.
};

/// A name in lower case, without numbers: "lounge sofa" for `loungeSofa_2`.
std::string plain_words(std::string_view name);

/// The terms that occur in `name` as whole words, in order. "Floor lamp" is one term, and does not match
/// "floor".
std::vector<const Term*> terms_in(std::string_view name);

/// The terms that could complete the typed text.
std::vector<const Term*> terms_starting(std::string_view typed);

}  // namespace diorama
