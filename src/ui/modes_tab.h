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
    /// Turns to the mode with the follow camera's sliders, if that is on.
    bool turn_to_camera(const Simulation& simulation);
    void draw(const UiContext& ui);

private:
    // Indices of sections, which a rewind makes anew.
    std::vector<std::size_t> on_;
    std::optional<std::size_t> shown_;
    GalleryBrowser browser_;
    std::string clip_search_;
};

}  // namespace diorama
