// Lining the selected items up, and spacing them evenly. Either all of them move, or none.
#pragma once

#include <optional>

#include "core/result.h"

namespace diorama {

struct Editor;

// Axes are in the room frame. Both functions return whether they succeeded, and store the reason for a
// refusal in the selection.

/// Aligns the items to a line of the whole selection's bounds. `fraction` is 0 for the minimum edges, 0.5 for
/// the centres and 1 for the maximum edges.
Result<bool> align_selection(Editor& editor, int axis, float fraction);
/// Makes the gaps equal, without moving the outer two items. `axis` defaults to the one that they spread
/// along.
Result<bool> space_selection(Editor& editor, std::optional<int> axis);

}  // namespace diorama
