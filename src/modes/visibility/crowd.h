// A seeded field of boxes to run every method on. They are not objects of the world, and nothing hits them.
#pragma once

#include <chrono>

#include "core/frame.h"
#include "core/tasks.h"
#include "modes/visibility/scores.h"

namespace diorama {

inline constexpr int largest_crowd = 1'000'000;

/// Around the origin, at the same density whatever their number. One in 25 is a long beam.
BoxBatch make_crowd(int count);

/// The slow methods would hold up the frame, so after the first comparison they run on another thread.
class CrowdScorer {
public:
    /// The last comparison that has finished; it starts another if that is out of date. The crowd must
    /// stay as it is until `reset`.
    const Scores& latest(const Viewers& viewers, const BoxBatch& crowd);
    void reset();

private:
    std::optional<Scores> latest_;
    Task<Scores> next_;
    std::chrono::steady_clock::time_point rests_until_;
};

/// Solid boxes for those on screen, nearest first up to a limit, and a tick for the rest of them.
/// `with_culled` gives the others a faint tick too.
void draw_crowd(Frame& frame, const BoxBatch& crowd, const Camera& camera, vec3 color, bool with_culled);

}  // namespace diorama
