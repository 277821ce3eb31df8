#pragma once

#include "ui/window_state.h"

struct ImGuiInputTextCallbackData;

namespace diorama {

/// The log, and a line to type in, with history on Up and Down and completion on Tab.
class Console {
public:
    void draw(const UiContext& ui);
    /// The next `draw` puts the cursor in its line.
    void take_focus() { wants_focus_ = true; }

private:
    void draw_line(const UiContext& ui);
    void recall(ImGuiInputTextCallbackData& field, int steps_back);

    std::string line_;
    std::vector<std::string> history_;
    int recalled_ = 0;  ///< How many lines back; 0 for the one that is being written.
    std::string unfinished_;
    std::size_t lines_seen_ = 0;
    bool wants_focus_ = true;
};

}  // namespace diorama
