// Decides when the 3D picture is drawn, and at what fraction of the window's resolution.
#pragma once

#include <optional>

namespace diorama {

/// While things move, the resolution drops only where frames are too slow. Once they rest, the picture is
/// drawn sharp, and after that seldom or not at all.
class FramePacer {
public:
    enum class Change {
        none,
        slight,  ///< Such as the breathing of a character that stands still.
        motion,
    };

    /// The fraction of the resolution to draw at now; nothing where the last picture will do.
    std::optional<float> next(double now, Change change);
    /// Follows each picture, with how long it took.
    void drawn(double now, float resolution, double seconds);
    /// Nothing has moved for a while.
    bool resting(double now) const;

private:
    float resolution_ = 1;  ///< For motion.
    int votes_ = 0;         ///< Frames in a row that were slow (negative), or had time to spare.
    float wanted_ = 1;      ///< By those frames.
    double last_motion_ = 0;
    double next_at_rest_ = 0;
    bool owed_ = false;  ///< The picture on screen is coarse or out of date.
};

}  // namespace diorama
