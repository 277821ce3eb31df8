// Analyses the motion in an animation clip. It measures the skinned mesh, so joint names do not matter. All
// values are in the figure's space, with +Y up and a height of 1.
#pragma once

#include <array>

#include "core/skinning.h"
#include "techniques/character/capsule_mover.h"

namespace diorama {

struct ClipMotion {
    static constexpr int samples = 32;

    /// The ground speed at which the feet do not slide, in figure heights per second. 0 for a standing clip.
    float speed = 0;
    vec3 way{0};  ///< The walking direction. Short if unclear, for example if the legs only swing.
    /// The fraction of the clip at which one foot is furthest ahead. Used to synchronise two gaits.
    float first_step = 0;
    /// The fractions of the clip at take-off and landing. Both are 0 unless the clip contains both.
    vec2 flight{0};
    std::array<vec3, samples + 1> centers{};  ///< The body's centre at each sample.

    vec3 center_at(float fraction) const;
    /// The clip's root motion, which the controller's movement replaces.
    vec3 travel() const { return level_part(centers.back() - centers.front()); }
};

class ClipSurveyor {
public:
    /// `figure_from_file` must put the pose `standing` upright on the ground.
    ClipSurveyor(const Rig& rig, const RigPose& standing, const mat4& figure_from_file);

    ClipMotion survey(const Clip& clip) const;

private:
    const Rig& rig_;
    mat4 figure_from_file_;
    std::vector<SkinVertex> soles_;
    std::vector<SkinVertex> body_;
};

}  // namespace diorama
