// When the character was steered, so that the timeline can show it and a comparison can find a walk.
#pragma once

#include "sim/trial/camera_trial.h"
#include "ui/window_state.h"

namespace diorama {

class WalkLog {
public:
    /// Listens to the session's ticks, and keeps `walks` in order and apart.
    WalkLog(Session& session, std::vector<TickRange>& walks);
    WalkLog(const WalkLog&) = delete;
    WalkLog& operator=(const WalkLog&) = delete;
    ~WalkLog();

    /// Forgets what lies past the timeline's end.
    void trim();
    /// Half a minute at most: from the present moment if that lies in the past, else the last walk.
    std::optional<CameraTrial::Span> span_to_compare() const;

private:
    void note_tick();

    Session& session_;
    std::vector<TickRange>& walks_;
};

}  // namespace diorama
