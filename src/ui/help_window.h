#pragma once

#include "ui/window_state.h"

namespace diorama {

/// The Help dialog. It lists every key, command and parameter from their tables.
class HelpWindow {
public:
    void draw(const UiContext& ui);

private:
    int page_ = 0;
    std::string search_;
};

}  // namespace diorama
