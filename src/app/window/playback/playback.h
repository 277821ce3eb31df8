// The window's control of the timeline: non-blocking scrubbing, replays, and the camera comparison.
#pragma once

#include "app/window/messages.h"
#include "app/window/playback/comparison.h"
#include "app/window/playback/walk_log.h"

namespace diorama {

class Playback {
public:
    Playback(Session& session, WindowState& state, Messages& messages)
        : session_(session), state_(state), messages_(messages) {}

    /// Runs one tick of the comparison if there is one, otherwise of the session. Does nothing during a seek.
    void tick();
    /// Updates the `WindowState` to match the timeline.
    void resynchronise();
    /// Pauses, and starts a seek that is spread over the following frames.
    void scrub(std::int64_t tick);
    /// Call after the timeline has opened a recording.
    void note_replay();

    /// Starts a comparison or changes the running one. Without a `span`, a running comparison keeps its span,
    /// and a new one uses `WalkLog::span_to_compare`. `pinned` is passed to `CameraComparison::pin`.
    Status compare(std::optional<CameraTrial::Span> span, const std::optional<std::string>& pinned);
    void end_comparison();
    /// Advances the comparison's seeking and measuring until the deadline, or to the end if there is none.
    void update_comparison(std::optional<Timeline::Deadline> deadline);
    const CameraComparison* comparison() const { return comparison_.get(); }

    /// Whether a seek or a comparison has work left.
    bool busy() const { return session_.timeline().seeking() || (comparison_ && comparison_->busy()); }
    /// Whether a replay or a comparison is in control, so that the player only watches.
    bool watching() const { return session_.timeline().in_the_past() || comparison_; }

private:
    Session& session_;
    WindowState& state_;
    Messages& messages_;
    WalkLog walk_log_{session_, state_.walks};
    std::shared_ptr<CameraComparison> comparison_;
    bool paused_before_comparing_ = false;
    bool timeline_was_open_ = false;
    bool verifies_replay_ = false;  ///< Whether a recording is playing unmodified, with each tick verified.
    std::uint64_t known_restarts_ = 0;
    std::string known_difference_;
};

}  // namespace diorama
