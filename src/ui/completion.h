// What could come next on a console line, from the tables of commands and parameters.
#pragma once

#include "ui/window_state.h"

namespace diorama {

struct Completion {
    std::size_t start = 0;                ///< Where in the line the word that is being typed begins.
    std::vector<std::string> candidates;  ///< As they would be typed, each in place of that word.
    const Command* command = nullptr;     ///< Once its verb is whole.

    /// What all the candidates begin with; a lone one is followed by a space where it ends a word.
    std::string common_text() const;
};

Completion complete(std::string_view line, const Simulation& simulation, const WindowState& window);

}  // namespace diorama
