// Exponential smoothing that gives the same motion at any frame rate. Rates are per second.
//
//     height = damp(height, wanted_height, 2, seconds);
#pragma once

#include <cmath>

namespace diorama {

/// Toward a target that stands still.
template <typename Value>
Value damp(Value value, Value target, float rate, float seconds) {
    return target + (value - target) * std::exp(-rate * seconds);
}

/// How far a follower trails a target that has moved steadily by `moved` in this step.
/// `damp` alone would treat the move as a jump, and trail by less the lower the frame rate.
inline float damped_lag(float lag, float moved, float rate, float seconds) {
    const float decay = rate * seconds;
    return lag * std::exp(-decay) + moved * (decay > 0 ? -std::expm1(-decay) / decay : 1);
}

}  // namespace diorama
