// A follow camera that only watches. The character is steered by another, so its path is the same under any
// parameters of this one.
#pragma once

#include "modes/follow/follower.h"
#include "sim/simulation.h"

namespace diorama {

struct Figure {
    std::string_view key;
    std::string_view label;
    std::string_view unit;
    float value = 0;
    int better = 0;  ///< 1 where more is better, -1 where less is, 0 where that is a matter of taste.
};

/// How well a follow camera has done, summed tick by tick.
class CameraFigures {
public:
    void add_tick(const Follower& follower, const GameCamera& camera);
    int ticks() const { return static_cast<int>(booms_.size()); }
    std::vector<Figure> figures() const;

private:
    std::vector<float> booms_;
    int ticks_in_sight_ = 0;
    int hidden_run_ = 0;
    int longest_hidden_ = 0;
    int ticks_in_geometry_ = 0;

    float turned_ = 0;
    float fastest_turn_ = 0;
    std::optional<vec3> velocity_;
    int teleports_ = 0;
    double squared_accelerations_ = 0;

    float boom_extreme_ = 0;
    float boom_direction_ = 0;
    int reversals_ = 0;
};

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
