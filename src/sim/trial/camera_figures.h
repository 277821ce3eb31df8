// How well a follow camera has done, summed tick by tick.
#pragma once

#include "modes/follow/follower.h"

namespace diorama {

struct Figure {
    std::string_view key;
    std::string_view label;
    std::string_view unit;
    float value = 0;
    int better = 0;  ///< 1 where more is better, -1 where less is, 0 where that is a matter of taste.
};

class CameraFigures {
public:
    /// After a cut there is no motion to measure.
    void add_tick(const Follower& follower, const GameCamera& camera, bool is_cut);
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

}  // namespace diorama
