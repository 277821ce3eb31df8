// How well a follow camera has done, summed tick by tick. It needs no pixels, so the audit, the comparison
// and the tests all use it.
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

/// Under this, a picture shows too little of the character's own space.
inline constexpr float least_own_room = 0.75F;

/// Of one picture.
struct ShotQuality {
    /// The fraction of it that shows the character's own space. That is all of it, unless the lens is behind
    /// a wall; then it is the rays that pass what is faded or cut, and arrive in sight of the character's
    /// head.
    float own_room = 1;
    float fill = 0;      ///< The fraction of it that the character covers, from the size of its capsule.
    float behind = 0;    ///< How far the lens is behind the nearest thing to the character on the boom.
    float in_frame = 0;  ///< The fraction of the whole character that is in the picture, and in sight.

    bool frames_well(float visible_fraction) const {
        return in_frame >= visible_fraction && fill >= 0.015F && fill <= 0.3F;
    }
};

ShotQuality judge_shot(const Follower& follower, const Camera& camera);

class CameraFigures {
public:
    const ShotQuality& add_tick(const Follower& follower, const GameCamera& camera);
    /// A command has made a cut, which the next tick does not tell of.
    void note_cut() { was_cut_ = true; }
    int ticks() const { return static_cast<int>(booms_.size()); }
    std::vector<Figure> figures() const;
    /// The value of the figure of this key.
    float operator[](std::string_view key) const;

private:
    std::vector<float> booms_;
    ShotQuality latest_;
    bool was_cut_ = false;
    double own_room_ = 0;
    float least_own_room_ = 1;
    int ticks_framed_ = 0;
    int ticks_far_behind_ = 0;
    int jolts_ = 0;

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
