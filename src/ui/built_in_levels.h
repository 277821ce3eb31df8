// The levels that ship with the program. The welcome screen and the Level tab list them.
#pragma once

#include <array>
#include <string_view>

namespace diorama {

struct BuiltInLevel {
    std::string_view name;  ///< Its picture is `assets/welcome/NAME.png`.
    std::string_view label;
    std::string_view command;
};

inline constexpr std::array<BuiltInLevel, 4> built_in_levels{
    {{"apartment", "The apartment", "open"},
     {"house", "A house that is larger inside", "open builtin:levels/house.json"},
     {"tunnel", "A tunnel that shrinks you", "open builtin:levels/tunnel.json"},
     {"cellar", "A cellar lit from the roof", "open builtin:levels/cellar.json"}}};

}  // namespace diorama
