// The timeline in the window: scrubbing without a stall, replays, and the camera comparison.
#pragma once

#include "app/window/messages.h"
#include "app/window/playback/comparison.h"
#include "app/window/playback/walk_log.h"

namespace diorama {

class Playback {
public:
    Playback(Session& session, WindowState& state, Messages& messages)
        : session_(session), state_(state), messages_(messages) {}

    /// One tick of the comparison, or else of the session. Nothing during a seek.
    void tick();
    /// Brings what the window shows of the timeline up to date.
    void resynchronise();
    /// Pauses, and starts a seek that the window carries out a slice at a time.
    void scrub(std::int64_t tick);
    /// The timeline has just opened a recording.
    void note_replay();

    /// Starts a comparison or changes the running one. With no `span` it keeps its own, or takes the last
    /// walk. `pinned` is as for `CameraComparison::pin`.
    Status compare(std::optional<CameraTrial::Span> span, const std::optional<std::string>& pinned);
    void end_comparison();
    /// Works on the comparison until the deadline; with none, until it is done.
    void update_comparison(std::optional<Timeline::Deadline> deadline);
    const CameraComparison* comparison() const { return comparison_.get(); }

    /// A seek or a comparison has work to do.
    bool busy() const { return session_.timeline().seeking() || (comparison_ && comparison_->busy()); }
    /// The timeline or a comparison is playing, so the player only watches.
    bool watching() const { return session_.timeline().in_the_past() || comparison_; }

private:
    Session& session_;
    WindowState& state_;
    Messages& messages_;
    WalkLog walk_log_{session_, state_.walks};
    std::shared_ptr<CameraComparison> comparison_;
    bool paused_before_comparing_ = false;
    bool verifies_replay_ = false;  ///< A recording plays with its own parameters, so each tick is compared.
    std::uint64_t known_restarts_ = 0;
    std::string known_difference_;
};

}  // namespace diorama
