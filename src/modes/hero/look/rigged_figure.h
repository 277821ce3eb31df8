// The user's own character model: placed on the ground, turned to face forward, and animated by its clips.
#pragma once

#include "core/character_choice.h"
#include "core/frame.h"
#include "formats/character_model.h"
#include "modes/hero/look/clip_motion.h"
#include "modes/hero/look/clip_names.h"
#include "techniques/character/animation.h"

namespace diorama {

/// The playback time of each clip.
struct ClipClocks {
    double idle_seconds = 0;
    double strides = 0;  ///< The walk-cycle phase. All gaits share it, so that they blend in step.
    float air_seconds = 0;
    float landed_seconds = 1e6F;
    float impact = 0;  ///< The strength of the last landing, 0 to 1.
    bool in_air = false;
};

/// Interpolates between two ticks. `from` is the earlier one.
ClipClocks interpolate(const ClipClocks& from, const ClipClocks& to, float fraction);

class RiggedFigure {
public:
    /// If `choice` names a clip that the file lacks, that role's clip is picked automatically.
    RiggedFigure(std::shared_ptr<const CharacterModel> source, const CharacterChoice& choice);

    const CharacterModel& source() const { return *source_; }
    /// The role's own clip, or the closest substitute. Null if there is neither.
    const Clip* clip_for(ClipRole role) const { return roles_.of(role).clip; }

    /// Advances the clocks. `speed` is the ground speed, in figure heights per second.
    void advance(ClipClocks& clocks, const Animation& animation, const CharacterState& character, float speed,
                 float seconds) const;
    /// One draw item for each part of the model.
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
        vec3 offset{0};  ///< Cancels the clip's root motion.
    };

    /// The pose that determines the figure's size. It ignores the user's choice of clips, so the size is
    /// stable.
    RigPose standing_pose(const ClipPlaces& matched) const;
    void choose_clips(const ClipPlaces& matched, const CharacterChoice& choice);
    void stand_upright(const RigPose& pose);
    float facing_yaw(const ClipSurveyor& surveyor) const;
    void fill_in_roles();
    Sample sample(ClipRole which, const Animation& animation, const ClipClocks& clocks) const;

    std::shared_ptr<const CharacterModel> source_;
    ByRole<Role> roles_{};
    mat4 figure_from_file_{1};
    std::vector<Aabb> bone_bounds_;  ///< For each bone, the bind-pose AABB of the vertices that it moves.
};

}  // namespace diorama
