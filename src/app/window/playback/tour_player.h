// Plays the guided tour in the window. The tour's changes do not count as unsaved work, and are not saved as
// settings.
#pragma once

#include "app/tour/tour.h"
#include "app/window/document/unsaved_work.h"
#include "app/window/pictures/window_view.h"

namespace diorama {

class TourPlayer {
public:
    TourPlayer(WindowState& state, Messages& messages, WindowView& view, UnsavedWork& unsaved)
        : state_(state), messages_(messages), view_(view), unsaved_(unsaved) {}

    /// `execute` runs the lines of the tour's script.
    Status start(const Simulation& simulation, const Execute& execute);
    /// Runs the cues due before the next tick. If this returns false, the tour has ended: skip that tick.
    bool play_tick();
    void end();
    bool running() const { return tour_ != nullptr; }

private:
    Status show_cue(const TourCue& cue, const Execute& execute);

    WindowState& state_;
    Messages& messages_;
    WindowView& view_;
    UnsavedWork& unsaved_;
    std::shared_ptr<Tour> tour_;
    bool panel_was_open_ = true;
    bool was_split_ = false;
};

}  // namespace diorama
