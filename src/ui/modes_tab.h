#pragma once

#include "ui/window_state.h"

namespace diorama {

/// A switch for each mode, two to a line.
void draw_mode_switches(const UiContext& ui);

/// What each mode that is on reports, with its buttons, keys and parameters. It names no mode: all of
/// it comes from `Simulation::sections`.
class ModesTab {
public:
    void draw(const UiContext& ui);

private:
    /// The latest to be switched on comes first, where it is seen without scrolling.
    std::vector<const Section*> order_;
};

}  // namespace diorama
