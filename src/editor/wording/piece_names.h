// What a piece of the room's mesh is, by the names that its modeller gave to its parts.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace diorama {

/// Such as "chair" for `Dossier_383` and `Assise_385`. Empty where the names say nothing. `length` is the
/// piece's longer level edge, in metres.
std::string_view noun_of_parts(std::span<const std::string> names, float length);

}  // namespace diorama
