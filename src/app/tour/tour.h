// Plays the guided tour's script tick by tick, so that it is the same at any frame rate.
#pragma once

#include "app/script.h"
#include "app/tour/tour_script.h"
#include "sim/simulation.h"

namespace diorama {

/// The tour changes the simulation only through `execute`. The caller runs the ticks.
class Tour {
public:
    /// A callback for captions, and for cues that apply only to a window or only to a headless run.
    using Show = std::function<Status(const TourCue&)>;

    Tour(TourScript script, const Simulation& simulation, Execute execute, Show show);

    /// Opens the apartment, with no mode on and the parameters that the script expects.
    Status begin();
    /// Runs the cues that are due. Unless the tour has finished, the caller must then run one simulation
    /// tick.
    Status play_tick();
    /// Releases the controls, and restores every parameter to its value before `begin`.
    void end();

    bool finished() const { return tick_ > script_.ticks; }
    float progress() const;

private:
    Status play(const TourCue& cue);
    Status run(std::string_view line) const;

    TourScript script_;
    const Simulation& simulation_;
    Execute execute_;
    Show show_;
    int tick_ = 0;
    std::size_t next_cue_ = 0;
    std::vector<vec3> values_before_;
    std::vector<std::string> handover_;
};

}  // namespace diorama
