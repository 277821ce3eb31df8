#pragma once

#include "ui/window_state.h"

namespace diorama {

/// Every key, command and parameter, straight from their tables.
class HelpWindow {
public:
    void draw(const UiContext& ui);

private:
    int page_ = 0;
    std::string search_;
};

}  // namespace diorama
