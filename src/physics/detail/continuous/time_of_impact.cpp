#include "physics/detail/continuous/time_of_impact.h"

#include <algorithm>

#include "physics/detail/free_rotation.h"

namespace diorama {
namespace {

constexpr int most_advances = 256;

/// A fraction within which a gap cannot close by more than `way`.
float safe_advance(float way, float closing, float swing) {
    // The bound on what turning can do is loose, and would have shapes that spin side by side crawl.
    constexpr float least_advance_of_turn = 1.0F / 32;
    if (closing + swing <= 0) return 1;
    const float advance = std::max(way / (closing + swing), least_advance_of_turn);
    return closing > 0 ? std::min(advance, way / closing) : advance;
}

float swing_along(const MovingConvex& moving, vec3 axis) {
    return glm::length(glm::cross(moving.motion.turn, axis)) * moving.shape.swing_radius();
}

}  // namespace

Pose Motion::at(float fraction) const {
    fraction = std::min(fraction, stop);
    if (fraction == 0) return start;
    return {start.position + displacement * fraction, rotated(start.rotation, turn * fraction)};
}

std::optional<float> time_of_impact(const MovingConvex& first, const MovingConvex& second,
                                    const ImpactFilter& filter) {
    const float thinnest = std::min(first.shape.inner_radius(), second.shape.inner_radius());
    const float end = std::max(first.motion.stop, second.motion.stop);
    float stop_gap = touching_gap / 2;
    float fraction = 0;
    for (int step = 0; step < most_advances && fraction < end; ++step) {
        const Convex shape = first.motion.at(fraction) * first.shape;
        const Convex other = second.motion.at(fraction) * second.shape;
        const Separation apart = separation(shape, other);
        if (step == 0 && apart.gap <= touching_gap)
            stop_gap = std::min(apart.gap, 0.0F) - std::max(touching_gap, thinnest / 4);
        const bool met = apart.gap <= stop_gap;
        if (met && (!filter || filter(shape, other))) return fraction;

        vec3 relative(0);
        float swing = 0;
        float next_halt = end;
        for (const MovingConvex* moving : {&first, &second}) {
            if (fraction >= moving->motion.stop) continue;
            relative += moving->motion.displacement * (moving == &first ? 1.0F : -1.0F);
            swing += swing_along(*moving, apart.axis);
            next_halt = std::min(next_halt, moving->motion.stop);
        }
        // An overlap that does not count is stepped through, since another part may yet meet.
        const float way = met ? std::max(thinnest, touching_gap) : apart.gap - stop_gap + touching_gap / 2;
        const float closing = met ? glm::length(relative) : -glm::dot(relative, apart.axis);
        fraction = std::min(next_halt, fraction + safe_advance(way, closing, swing));
    }
    return std::nullopt;
}

std::optional<float> time_of_impact(const MovingConvex& moving, const Triangle& triangle) {
    constexpr float stop_gap = 1e-4F;
    float fraction = 0;
    for (int step = 0; step < most_advances && fraction < moving.motion.stop; ++step) {
        const Separation apart = separation(moving.motion.at(fraction) * moving.shape, triangle);
        if (apart.gap < stop_gap) return step > 0 ? std::optional(fraction) : std::nullopt;
        fraction += safe_advance(apart.gap, -glm::dot(moving.motion.displacement, apart.axis),
                                 swing_along(moving, apart.axis));
    }
    return std::nullopt;
}

}  // namespace diorama
