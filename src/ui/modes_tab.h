#pragma once

#include "ui/gallery_browser.h"

namespace diorama {

/// The panel's Mode tab. It shows the report, buttons, parameters and keys of one enabled mode. It knows no
/// mode by name: everything comes from `Simulation::sections`.
class ModesTab {
public:
    /// Draws a tile with an on/off switch for each mode. Returns true if a click has opened a mode's page.
    bool draw_switches(const UiContext& ui, bool page_in_sight);
    /// Opens the page of a mode that has just been switched on or become the active tool. Returns true if a
    /// mode has been switched on.
    bool follow_changes(const UiContext& ui);
    /// Opens the follow camera's page. Returns false if that mode is off.
    bool turn_to_camera(const Simulation& simulation);
    void draw(const UiContext& ui);

private:
    // Indices into `Simulation::sections`. Pointers would dangle after a rewind.
    std::vector<std::size_t> on_;
    std::optional<std::size_t> shown_;
    std::string_view known_tool_;
    GalleryBrowser browser_;
    std::string clip_search_;
};

}  // namespace diorama
