// The user's own character: stood on the ground, turned to face forward, and animated by its clips.
#pragma once

#include "core/character_choice.h"
#include "core/frame.h"
#include "formats/character_model.h"
#include "modes/hero/look/clip_motion.h"
#include "modes/hero/look/clip_names.h"
#include "techniques/character/animation.h"

namespace diorama {

/// Where each clip has got to.
struct ClipClocks {
    double idle_seconds = 0;
    double strides = 0;  ///< All gaits share it, so that they blend in step.
    float air_seconds = 0;
    float landed_seconds = 1e6F;
    float impact = 0;  ///< Of the last landing, 0 to 1.
    bool in_air = false;
};

/// `from` is a tick earlier.
ClipClocks interpolate(const ClipClocks& from, const ClipClocks& to, float fraction);

class RiggedFigure {
public:
    /// A clip that `choice` names and the file lacks is matched by name instead.
    RiggedFigure(std::shared_ptr<const CharacterModel> source, const CharacterChoice& choice);

    const CharacterModel& source() const { return *source_; }
    /// Its own, or the nearest that stands in for it. Null if there is none.
    const Clip* clip_for(ClipRole role) const { return roles_.of(role).clip; }

    /// `speed` is over the ground, in the figure's heights a second.
    void advance(ClipClocks& clocks, const Animation& animation, const CharacterState& character, float speed,
                 float seconds) const;
    /// One for each part.
    std::vector<DrawItem> items(ObjectId object, const Pose& feet, float height, const Animation& animation,
                                const ClipClocks& clocks) const;

private:
    struct Role {
        const Clip* clip = nullptr;
        ClipMotion motion;
        bool is_own = false;
    };
    struct Sample {
        RigPose pose;
        vec3 offset{0};  ///< Takes out the clip's root motion.
    };

    /// It sets the size, so it does not depend on the clips that the user chooses.
    RigPose standing_pose(const ClipPlaces& matched) const;
    void choose_clips(const ClipPlaces& matched, const CharacterChoice& choice);
    void stand_upright(const RigPose& pose);
    float facing_yaw(const ClipSurveyor& surveyor) const;
    void fill_in_roles();
    Sample sample(ClipRole which, const Animation& animation, const ClipClocks& clocks) const;

    std::shared_ptr<const CharacterModel> source_;
    ByRole<Role> roles_{};
    mat4 figure_from_file_{1};
    std::vector<Aabb> bone_bounds_;  ///< Of the vertices that each moves, in the bind pose.
};

}  // namespace diorama
