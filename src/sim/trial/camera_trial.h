// Two follow cameras, each with its own parameters, behind the character on the path that it has walked.
//
// Input is relative to the camera, so under another camera it would lead elsewhere. A copy of the run is
// therefore replayed as it was, and these two watch.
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

    /// Goes back to the start of the span; `ready` does the work.
    void restart(float aspect);
    /// Seeks until the deadline. True once it is at the start of the span, or playing on from there.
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
