// A follow camera that only watches. The character is steered by another, so its path is the same under any
// parameters of this one.
#pragma once

#include "sim/simulation.h"
#include "sim/trial/camera_figures.h"

namespace diorama {

class TrialCamera {
public:
    /// `simulation` must outlive it.
    explicit TrialCamera(const Simulation& simulation);
    TrialCamera(const TrialCamera&) = delete;
    TrialCamera& operator=(const TrialCamera&) = delete;

    /// Takes the `follow.*` parameters of a table. True if that changed any.
    bool take_parameters(const ParameterTable& from);
    /// Words that are each a preset or `KEY=VALUE`, where the key needs no `follow.`.
    Status change_parameters(std::string_view words);
    const ParameterTable& parameters() const { return parameters_; }

    /// Puts it behind the character at its next update, and clears its figures.
    void restart(float aspect);
    /// `seconds` is one tick, or 0 after commands.
    void update(std::span<const Zone> zones, const TargetChanges& changes, float seconds);

    const GameCamera& camera() const { return camera_; }
    const CameraFigures& figures() const { return figures_; }
    Frame frame(float blend) const;

private:
    const Simulation& simulation_;
    GameCamera camera_;
    FollowerState state_;
    Follower follower_{simulation_.stage(), simulation_.hero(), camera_, state_};
    ParameterTable parameters_;
    CameraFigures figures_;
    float yaw_from_recorded_ = 0;
};

}  // namespace diorama
