// Lining the selected items up, and spacing them evenly. Either all of them move, or none.
#pragma once

#include <optional>

#include "core/result.h"

namespace diorama {

struct Editor;

// Axes are those of the room frame. Both say whether it is done, and leave the reason in the selection.

/// `fraction` is 0 for the items' least edges, 0.5 for their centres and 1 for their greatest edges. They go
/// to that line of the whole selection.
Result<bool> align_selection(Editor& editor, int axis, float fraction);
/// Makes the gaps equal, and leaves the outer two items. An unset `axis` is the one that they spread along.
Result<bool> space_selection(Editor& editor, std::optional<int> axis);

}  // namespace diorama
