// What a clip does, measured on the skinned mesh, so that no joint needs a known name.
// All is in the figure's frame, with +Y up and a height of 1.
#pragma once

#include <array>

#include "core/skinning.h"
#include "techniques/character/capsule_mover.h"

namespace diorama {

struct ClipMotion {
    static constexpr int samples = 32;

    /// Of the ground under it, were its feet not to slide, in heights a second. 0 for a clip that stands.
    float speed = 0;
    vec3 way{0};  ///< In which it steps. Short where that is unclear, as for legs that only swing.
    /// The fraction of the clip at which one foot is furthest ahead, which keeps two gaits in step.
    float first_step = 0;
    /// The fractions between which it is off the ground. Both are 0 unless it both takes off and lands.
    vec2 flight{0};
    std::array<vec3, samples + 1> centers{};  ///< Of the body.

    vec3 center_at(float fraction) const;
    /// Its root motion, which the controller replaces.
    vec3 travel() const { return level_part(centers.back() - centers.front()); }
};

class ClipSurveyor {
public:
    /// `figure_from_file` stands the pose `standing` on the ground.
    ClipSurveyor(const Rig& rig, const RigPose& standing, const mat4& figure_from_file);

    ClipMotion survey(const Clip& clip) const;

private:
    const Rig& rig_;
    mat4 figure_from_file_;
    std::vector<SkinVertex> soles_;
    std::vector<SkinVertex> body_;
};

}  // namespace diorama
