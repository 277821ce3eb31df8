#pragma once

#include "render/renderer.h"
#include "ui/window_state.h"

namespace diorama {

/// What is selected or chosen, and the nearest objects whose middles are in the picture; by name.
std::vector<std::string> worth_measuring(const Simulation& simulation, const std::string& selected);

/// Keeps the panel's coverage figures fresh without stalling the frame: it measures one object at a time,
/// in a small picture that it fetches a frame or more later, and takes a small fraction of the time.
class CoverageSurvey {
public:
    /// Says whether `window.seen` has changed. It rests until the picture has been drawn again.
    bool update(const Session& session, WindowState& window, double now, Renderer& renderer);
    /// A whole round at once.
    void complete(const Session& session, WindowState& window, Renderer& renderer);
    bool busy() const { return !waiting_.empty() || under_way_; }

private:
    struct Measurement {
        std::string name;
        float shrink = 1;  ///< Of its picture, from the game's.
    };

    bool collect(WindowState& window, const Renderer& renderer);

    std::optional<Measurement> under_way_;
    std::vector<std::string> waiting_;
    std::uint64_t pictures_drawn_ = 0;
    double next_measure_ = 0;
};

}  // namespace diorama
