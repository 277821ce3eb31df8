// Tab completion for the console, based on the tables of commands and parameters.
#pragma once

#include "ui/window_state.h"

namespace diorama {

struct Completion {
    std::size_t start = 0;                ///< The offset in the line of the word being typed.
    std::vector<std::string> candidates;  ///< Replacements for that word, as they would be typed.
    const Command* command = nullptr;     ///< The line's command; null until its verb is complete.

    /// The candidates' longest common prefix. A single candidate gets a trailing space, unless it ends in
    /// `=`.
    std::string common_text() const;
};

Completion complete(std::string_view line, const Simulation& simulation, const WindowState& window);

}  // namespace diorama
