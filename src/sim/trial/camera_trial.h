// Compares two follow cameras, each with its own parameters, on the route that the player has walked.
//
// Input is relative to the camera, so a different camera would send the character elsewhere. A copy of the
// run is therefore replayed unchanged, and the two cameras only watch.
#pragma once

#include "sim/session.h"
#include "sim/trial/trial_camera.h"

namespace diorama {

class CameraTrial {
public:
    struct Span {
        std::int64_t from = 0;
        std::int64_t to = 0;
    };

    /// Both cameras start with the original's parameters. The original is left as it is.
    CameraTrial(const Session& original, Span span);

    /// Requests a rewind to the start of the span. `ready` carries it out.
    void restart(float aspect);
    /// Seeks until the deadline. Returns true once the replay has reached the start of the span.
    bool ready(std::optional<Timeline::Deadline> deadline = std::nullopt);
    void tick();
    bool done() const { return now() >= span_.to; }

    Span span() const { return span_; }
    std::int64_t now() const { return replay_.timeline().now(); }
    std::array<TrialCamera, 2>& cameras() { return cameras_; }
    const std::array<TrialCamera, 2>& cameras() const { return cameras_; }

private:
    void watch(float seconds);

    Session replay_;
    Span span_;
    float aspect_ = 1;
    std::array<TrialCamera, 2> cameras_{TrialCamera(replay_.simulation()), TrialCamera(replay_.simulation())};
};

}  // namespace diorama
