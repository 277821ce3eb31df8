#pragma once

#include "ui/gallery_browser.h"

namespace diorama {

/// A switch for each mode, two to a line.
void draw_mode_switches(const UiContext& ui);

/// One of the modes that are on: what it reports, with its buttons, keys and parameters. It names no
/// mode: all of it comes from `Simulation::sections`.
class ModesTab {
public:
    /// Turns to a mode that has just been switched on, and says whether there is one.
    bool follow_changes(const Simulation& simulation);
    void draw(const UiContext& ui);

private:
    std::vector<const Section*> on_;
    const Section* shown_ = nullptr;
    GalleryBrowser browser_;
};

}  // namespace diorama
