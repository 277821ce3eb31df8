// What a person means by a rough aim: a sofa with its back to the wall, a lamp over the table. This only
// chooses places to try, and each is judged as an exact aim is.
#pragma once

#include "editor/placing/hand.h"

namespace diorama {

/// The hand must have an aim.
Preview assisted_preview(const Editor& editor, const Hand& hand);

/// Changes a newly picked item for its other form where the aim calls for that: a TV on a wall has no feet.
void suit_item_to_aim(Editor& editor, Hand& hand);

/// For a grabbed item that is dragged from `start` to a point of its floor: flush, with its back to the wall
/// there. Unset where it has no back, no wall is near, or it stood turned from that very wall at the start.
std::optional<Preview> dragged_to_wall(const Editor& editor, const Hand& hand, vec3 start, vec3 point);

}  // namespace diorama
