#pragma once

#include "ui/window_state.h"

namespace diorama {

/// The room's guessed scale and how to correct it, where to start, and warnings.
class RoomTab {
public:
    void draw(const UiContext& ui);

private:
    void draw_scale(const UiContext& ui, const Room& room);

    std::string typed_height_;
};

}  // namespace diorama
