// An A/B comparison of two follow cameras on a recorded walk. Camera A has pinned parameters, and camera B
// follows the sliders.
#pragma once

#include "sim/trial/camera_trial.h"
#include "ui/window_state.h"

namespace diorama {

/// There are two replays. One plays on screen. After every change, the spare runs the whole span at full
/// speed, so that the metrics cover the whole walk with one set of parameters. The spare then rewinds, and is
/// shown as the next loop.
class CameraComparison {
public:
    /// `live` must outlive the comparison. Both cameras start with its parameters.
    CameraComparison(const Session& live, CameraTrial::Span span);

    /// Gives camera A the live parameters, modified by `words` as in the `versus` command. A failure changes
    /// nothing.
    Status pin(const std::string& words);
    /// Applies the live parameters and the aspect ratio, then seeks or measures until the deadline.
    void update(float aspect, std::optional<Timeline::Deadline> deadline);
    void tick();

    bool busy() const { return !showing_ || view_.measuring || !spare_is_at_start_; }
    /// Cameras A and B; null while the replay is rewinding.
    const std::array<TrialCamera, 2>* cameras() const { return showing_ ? &shown_->cameras() : nullptr; }
    const WindowState::Comparing& view() const { return view_; }

private:
    void note_change();
    void restart_spare();
    void measure(std::optional<Timeline::Deadline> deadline);

    const Simulation& live_;
    std::unique_ptr<CameraTrial> shown_;
    std::unique_ptr<CameraTrial> spare_;
    float aspect_ = 0;
    bool showing_ = false;
    bool spare_is_at_start_ = false;
    bool changed_ = true;  ///< Whether anything has changed since measuring began.
    WindowState::Comparing view_;
};

}  // namespace diorama
