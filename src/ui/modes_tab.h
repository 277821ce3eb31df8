#pragma once

#include "ui/gallery_browser.h"

namespace diorama {

/// The page of one mode that is on: its report, buttons, parameters and keys. It names no mode: everything
/// comes from `Simulation::sections`.
class ModesTab {
public:
    /// A tile for each mode, with its switch. Gives true when a click on a tile has turned to that mode's
    /// page.
    bool draw_switches(const UiContext& ui, bool page_in_sight);
    /// Turns to a mode that has just been switched on or has just taken the mouse. Gives true if there is
    /// one.
    bool follow_changes(const UiContext& ui);
    /// Turns to the mode with the follow camera's sliders, if that is on.
    bool turn_to_camera(const Simulation& simulation);
    void draw(const UiContext& ui);

private:
    // Indices of sections, which a rewind makes anew.
    std::vector<std::size_t> on_;
    std::optional<std::size_t> shown_;
    std::string_view known_tool_;
    GalleryBrowser browser_;
    std::string clip_search_;
};

}  // namespace diorama
