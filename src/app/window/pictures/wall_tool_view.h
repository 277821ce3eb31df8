// Opens the plan view when the wall tool is chosen, and keeps the view and the tool on the same storey.
#pragma once

#include "app/window/pictures/window_view.h"

namespace diorama {

/// Construct this before running a user's command, and call `follow` afterwards.
class WallToolView {
public:
    explicit WallToolView(const Simulation& simulation);
    void follow(Session& session, WindowView& view) const;

private:
    bool was_drawing_;
    int storey_;
};

}  // namespace diorama
