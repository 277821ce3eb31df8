// Quality metrics for a follow camera, accumulated tick by tick. They need no rendering, so the audit, the
// camera comparison and the tests all use them.
#pragma once

#include "modes/follow/follower.h"

namespace diorama {

struct Figure {
    std::string_view key;
    std::string_view label;
    std::string_view unit;
    float value = 0;
    int better = 0;  ///< 1 if higher is better, -1 if lower is better, 0 if it is a matter of taste.
};

/// The lowest acceptable `ShotQuality::own_room`.
inline constexpr float least_own_room = 0.75F;

/// The metrics of a single frame.
struct ShotQuality {
    /// The fraction of the picture that shows the space the character is in. It is 1 unless the camera is
    /// behind a wall. In that case it is the fraction of view rays that pass through faded or cut geometry
    /// and end in sight of the character's head.
    float own_room = 1;
    float fill = 0;      ///< The fraction of the picture that the character's capsule covers.
    float behind = 0;    ///< Metres from the wall on the boom that is nearest the character to the camera.
    float in_frame = 0;  ///< The fraction of the whole character that is in the picture, and in sight.

    bool frames_well(float visible_fraction) const {
        return in_frame >= visible_fraction && fill >= 0.015F && fill <= 0.3F;
    }
};

ShotQuality judge_shot(const Follower& follower, const Camera& camera);

class CameraFigures {
public:
    const ShotQuality& add_tick(const Follower& follower, const GameCamera& camera);
    /// Reports a camera cut made by a command, which the next tick would not detect.
    void note_cut() { was_cut_ = true; }
    int ticks() const { return static_cast<int>(booms_.size()); }
    std::vector<Figure> figures() const;
    /// The value of the figure with this key, which must exist.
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
