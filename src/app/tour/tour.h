// Plays the tour's script tick by tick, so that it is the same at any frame rate.
#pragma once

#include "app/script.h"
#include "app/tour/tour_script.h"
#include "sim/simulation.h"

namespace diorama {

/// It changes the simulation only through `execute`, and leaves the ticks to its caller.
class Tour {
public:
    /// Gets the cues that only a window or only a headless run acts on, and the captions.
    using Show = std::function<Status(const TourCue&)>;

    Tour(TourScript script, const Simulation& simulation, Execute execute, Show show);

    /// Opens the apartment, with no mode on and the parameters that the script expects.
    Status begin();
    /// Runs what is due now. Unless that was the last of it, one tick of the simulation must follow.
    Status play_tick();
    /// Lets go of the controls, and gives every parameter the value that it had before `begin`.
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
