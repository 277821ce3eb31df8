// Draws the 2D floor plan over the plan view's picture, with a grid and a scale bar.
#pragma once

#include "techniques/plan/drawing.h"
#include "ui/window_state.h"

namespace diorama {

class PlanOverlay {
public:
    void draw(const WindowState& window);

private:
    // A cache: the text is laid out again only when the plan or the zoom changes.
    std::shared_ptr<const Plan> plan_;
    float text_height_ = 0;
    PlanDrawing drawing_;
};

}  // namespace diorama
