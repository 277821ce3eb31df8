// Frame pacing and dynamic resolution: decides when to render the 3D picture, and at what scale.
#pragma once

#include <optional>

namespace diorama {

/// During motion, the resolution drops only if frames are too slow. Once the scene is still, it is rendered
/// at full resolution, and then rarely or not at all.
class FramePacer {
public:
    enum class Change {
        none,
        slight,  ///< A minor change, such as an idle animation.
        motion,
    };

    /// The resolution scale to render at now, or nothing if the last picture can be reused.
    std::optional<float> next(double now, Change change);
    /// Call after each render, with the time that it took.
    void drawn(double now, float resolution, double seconds);
    /// Whether nothing has moved for a while.
    bool resting(double now) const;

private:
    float resolution_ = 1;  ///< The scale used during motion.
    int votes_ = 0;         ///< Consecutive frames that were slow (negative) or fast (positive).
    float wanted_ = 1;      ///< The scale that those frames suggest.
    double last_motion_ = 0;
    double next_at_rest_ = 0;
    bool owed_ = false;  ///< Whether the shown picture is low-resolution or out of date.
};

}  // namespace diorama
