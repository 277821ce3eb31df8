// Placement hints: where an item usually goes, and whether it has a back. Its rules only say where it may go.
#pragma once

#include "editor/items/item.h"
#include "formats/catalogue_file.h"

namespace diorama {

struct Habits {
    Mount mount = Mount::any;
    std::optional<vec3> back;  ///< The local direction in which its back faces.
    bool in_corner = false;    ///< Its +X side should touch a wall too.
    float height = 0;          ///< Its underside's height above the floor, when hung from the plan view.
};

/// Anything that `entry` does not specify is guessed from the item's rules, name and shape. `entry` may be
/// null.
Habits habits_of(const Item& item, const CatalogueEntry* entry);

}  // namespace diorama
