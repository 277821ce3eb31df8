// Where an item usually goes, and whether it has a back. Its rules say only where it may go.
#pragma once

#include "editor/items/item.h"
#include "formats/catalogue_file.h"

namespace diorama {

struct Habits {
    Mount mount = Mount::any;
    std::optional<vec3> back;  ///< In its own frame: the way that leads out through its back.
    bool in_corner = false;    ///< Its +X side belongs at a wall too.
    float height = 0;          ///< Of its underside over the floor, when it is hung from the plan.
};

/// What `entry` leaves open is guessed from the item's rules, name and shape. `entry` may be null.
Habits habits_of(const Item& item, const CatalogueEntry* entry);

}  // namespace diorama
