// Guesses what a piece of the room's mesh is from the names of its parts.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace diorama {

/// For example "chair" for `Dossier_383` and `Assise_385`. Empty if no name is recognised. `length` is the
/// piece's longer horizontal edge, in metres.
std::string_view noun_of_parts(std::span<const std::string> names, float length);

}  // namespace diorama
