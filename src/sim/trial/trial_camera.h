// A passive follow camera. The character is steered relative to another camera, so this camera's parameters
// do not affect its route.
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

    /// Copies the `follow.*` parameters from a table. Returns true if any changed.
    bool take_parameters(const ParameterTable& from);
    /// Applies overrides. Each word is a preset or `KEY=VALUE`. Keys may omit the `follow.` prefix.
    Status change_parameters(std::string_view words);
    const ParameterTable& parameters() const { return parameters_; }

    /// Clears the figures, and puts the camera behind the character at the next update.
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
