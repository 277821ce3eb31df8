// Aim assist for placement: turns a rough aim into the likely intent, such as a sofa with its back to the
// wall or a lamp over the table. It only proposes positions. Each is validated like an exact aim.
#pragma once

#include "editor/placing/hand.h"

namespace diorama {

/// The placement preview with aim assist. The hand must have an aim.
Preview assisted_preview(const Editor& editor, const Hand& hand);

/// Swaps a newly picked item for its wall-mounted variant, or back, to suit the aim. For example, a TV on a
/// wall has no feet.
void suit_item_to_aim(Editor& editor, Hand& hand);

/// The preview for a grabbed item dragged from `start` to `point` on its floor, placed flush with its back to
/// the nearby wall. Unset if the item has no back, no wall is near, or it started at that same wall facing
/// another way.
std::optional<Preview> dragged_to_wall(const Editor& editor, const Hand& hand, vec3 start, vec3 point);

}  // namespace diorama
