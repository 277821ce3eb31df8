// What stands between the camera and the hero, and what is done about it in the picture.
#pragma once

#include "modes/hero/hero.h"
#include "techniques/camera/occlusion.h"

namespace diorama {

class HeroSight {
public:
    HeroSight(const Stage& stage, const Hero& hero, const GameCamera& camera)
        : stage_(stage), hero_(hero), camera_(camera) {}

    /// `map` leads from the hero's frame to the camera's. After a cut the hole is open, or shut, at once.
    void update(const OcclusionSettings& settings, const Pose& map, bool is_cut, float seconds);
    void reset();

    /// Fades items, and cuts the hole.
    void apply(const OcclusionSettings& settings, Frame& frame, const DrawContext& context) const;
    /// The lines of sight, and the boxes of what blocks them.
    void draw_casts(Frame& frame) const;
    float opacity(const OcclusionSettings& settings, const Object& object) const;

    /// The share of the lines of sight that something blocks, faded or cut as it may be.
    float hidden_share() const;
    /// What is left of them by the screen's edge and by the first thing on each, once that is faded or cut.
    /// Those that `framing` leaves out on purpose, as a close one does the legs, do not count.
    float share_in_sight(const OcclusionSettings& settings, const Camera& framing) const;
    std::span<const ObjectId> occluders() const { return occluders_; }
    void hash(Hasher& hasher) const;

private:
    struct Cast {
        Segment line;  ///< Its last piece.
        vec3 target{0};
        ObjectId blocker;  ///< The nearest to the camera.
    };

    void cast_lines();
    float hole_radius(const OcclusionSettings& settings) const;
    bool is_floor(ObjectId id) const;

    const Stage& stage_;
    const Hero& hero_;
    const GameCamera& camera_;
    OcclusionState state_;
    std::vector<Cast> casts_;
    std::vector<ObjectId> occluders_;
    std::vector<ObjectId> floors_;  ///< Fading objects that it has stood on: they stay whole up to its feet.
    Pose map_;
    vec3 cast_from_{0};
    OcclusionStrategy strategy_ = OcclusionStrategy::none;  ///< At the last update.
};

}  // namespace diorama
