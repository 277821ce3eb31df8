#pragma once

#include "ui/window_state.h"

namespace diorama {

/// The panel's Room tab: the detected scale and ways to correct it, the spawn point, and import warnings.
class RoomTab {
public:
    void draw(const UiContext& ui);

private:
    void draw_scale(const UiContext& ui, const Room& room);

    std::string typed_height_;
};

}  // namespace diorama
