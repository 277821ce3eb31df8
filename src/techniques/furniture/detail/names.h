// Classifies a mesh group by its name.
//
//     const bool is_lamp = meaning_of("FloorLamp.001").noun == "lamp";
#pragma once

#include <string_view>

namespace diorama {

struct NameMeaning {
    std::string_view noun;     ///< The kind of furniture, such as "lamp"; empty for none.
    bool is_building = false;  ///< A wall, a floor, stairs or the like.
    bool is_member = false;    ///< Only ever part of a piece, such as a pillow, a leg or a handle.
    bool is_door = false;
    float swing = 0;  ///< 1 for `door_opens_left`, -1 for `door_opens_right`.
    // Sweet Home 3D numbers the hinges of each model from 1.
    int hinge = 0;
    int on_hinge = 0;
};

NameMeaning meaning_of(std::string_view name);

}  // namespace diorama
