#pragma once

#include "ui/window_state.h"

struct ImGuiInputTextCallbackData;

namespace diorama {

/// The console: a log and an input line, with history on Up and Down and completion on Tab.
class Console {
public:
    void draw(const UiContext& ui);
    /// Makes the next `draw` give the keyboard focus to the input line.
    void take_focus() { wants_focus_ = true; }

private:
    void draw_line(const UiContext& ui);
    void recall(ImGuiInputTextCallbackData& field, int steps_back);

    std::string line_;
    std::vector<std::string> history_;
    int recalled_ = 0;  ///< How far back in the history the shown line is; 0 for the new line.
    std::string unfinished_;
    std::size_t lines_seen_ = 0;
    bool wants_focus_ = true;
};

}  // namespace diorama
