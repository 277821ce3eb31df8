#pragma once

#include "ui/window_state.h"

namespace diorama {

struct ParameterList {
    bool titled = false;      ///< A title above has said the first word of the keys, so it is left out.
    std::string_view search;  ///< In the key or the help.
    bool changed_only = false;
    std::span<const std::string_view> overridden;  ///< These keys are marked.
};

/// A live control for each parameter that is asked for, under a heading for each group of keys.
void draw_parameters(const UiContext& ui, std::span<const Parameter> parameters, const ParameterList& list);

}  // namespace diorama
