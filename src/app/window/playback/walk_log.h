// Records the tick ranges in which the character was steered. The timeline bar shows them, and the camera
// comparison picks its walk from them.
#pragma once

#include "sim/trial/camera_trial.h"
#include "ui/window_state.h"

namespace diorama {

class WalkLog {
public:
    /// Listens to the session's ticks, and keeps `walks` sorted and non-overlapping.
    WalkLog(Session& session, std::vector<TickRange>& walks);
    WalkLog(const WalkLog&) = delete;
    WalkLog& operator=(const WalkLog&) = delete;
    ~WalkLog();

    /// Drops the ranges beyond the end of the timeline.
    void trim();
    /// The span for a camera comparison, at most 30 seconds long. It starts at the current tick if the
    /// timeline is rewound, and otherwise covers the last walk.
    std::optional<CameraTrial::Span> span_to_compare() const;

private:
    void note_tick();

    Session& session_;
    std::vector<TickRange>& walks_;
};

}  // namespace diorama
