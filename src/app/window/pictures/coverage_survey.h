#pragma once

#include "render/renderer.h"
#include "ui/window_state.h"

namespace diorama {

/// The sorted names of the objects to measure: the selected or chosen object, and the nearest objects whose
/// centres are on screen.
std::vector<std::string> worth_measuring(const Simulation& simulation, const std::string& selected);

/// Measures how much of each listed object is visible, for the panel, without stalling the frame. It renders
/// one object at a time at low resolution, and reads the result a frame or more later.
class CoverageSurvey {
public:
    /// Does one step, and returns true if `window.seen` has changed. A new round starts only after a redraw.
    bool update(const Session& session, WindowState& window, double now, Renderer& renderer);
    /// Measures all the objects now, and blocks until that is done.
    void complete(const Session& session, WindowState& window, Renderer& renderer);
    bool busy() const { return !waiting_.empty() || under_way_; }

private:
    struct Measurement {
        std::string name;
        float shrink = 1;  ///< The measurement's resolution, as a fraction of the game picture's.
    };

    bool collect(WindowState& window, const Renderer& renderer);

    std::optional<Measurement> under_way_;
    std::vector<std::string> waiting_;
    std::uint64_t pictures_drawn_ = 0;
    double next_measure_ = 0;
};

}  // namespace diorama
