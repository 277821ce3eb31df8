#pragma once

#include "ui/window_state.h"

namespace diorama {

/// Options for `draw_parameters`.
struct ParameterList {
    bool titled = false;  ///< Leaves the keys' first word out of the headings, since a title above shows it.
    std::string_view search;  ///< Shows only parameters whose key or help contains this text.
    bool changed_only = false;
    std::span<const std::string_view> overridden;  ///< The keys to mark as overridden by a camera zone.
};

/// Draws a control for each parameter that passes the filters, under a heading for each group of keys.
void draw_parameters(const UiContext& ui, std::span<const Parameter> parameters, const ParameterList& list);

}  // namespace diorama
