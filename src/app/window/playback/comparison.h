// Two follow cameras on the path that the character has walked: A as it was pinned, B as the sliders are.
#pragma once

#include "sim/trial/camera_trial.h"
#include "ui/window_state.h"

namespace diorama {

/// One replay plays on screen. After every change a spare one runs the span at full speed, so that the
/// figures are those of the whole path under one set of parameters. Then the spare seeks to the start, to be
/// shown as the next loop.
class CameraComparison {
public:
    /// `live` must outlive it. Both cameras start as its own.
    CameraComparison(const Session& live, CameraTrial::Span span);

    /// Makes A the live camera, changed by `words` as in `versus`. A failure changes nothing.
    Status pin(const std::string& words);
    /// Follows the sliders and the pictures' shape, and seeks or measures until the deadline.
    void update(float aspect, std::optional<Timeline::Deadline> deadline);
    void tick();

    bool busy() const { return !showing_ || view_.measuring || !spare_is_at_start_; }
    /// Null while it goes back to the start.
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
    bool changed_ = true;  ///< Since the measuring began.
    WindowState::Comparing view_;
};

}  // namespace diorama
