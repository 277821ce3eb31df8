// The wall tool draws on a plan, so the window shows the plan of the storey that it draws on.
#pragma once

#include "app/window/pictures/window_view.h"

namespace diorama {

/// Made before a command that the user gives, and asked to follow after it.
class WallToolView {
public:
    explicit WallToolView(const Simulation& simulation);
    void follow(Session& session, WindowView& view) const;

private:
    bool was_drawing_;
    int storey_;
};

}  // namespace diorama
