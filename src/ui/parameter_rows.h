#pragma once

#include "ui/window_state.h"

namespace diorama {

/// A live control for each parameter whose key or help holds `filter`, under a heading for each group
/// of keys. `titled` leaves out the first word of the keys, which a title above has said.
void draw_parameters(const UiContext& ui, std::span<const Parameter> parameters, bool titled,
                     std::string_view filter = {});

/// `some_name` as `Some name`.
std::string as_label(std::string_view name);

}  // namespace diorama
