// Exponential smoothing that gives the same motion at any frame rate. Rates are per second.
//
//     height = damp(height, wanted_height, 2, seconds);
#pragma once

#include <cmath>

namespace diorama {

/// Moves `value` toward a stationary target.
template <typename Value>
Value damp(Value value, Value target, float rate, float seconds) {
    return target + (value - target) * std::exp(-rate * seconds);
}

/// Updates how far a follower lags behind a target that moved by `moved` at constant speed during this step.
/// `damp` would treat the move as a jump, so its lag would depend on the frame rate.
inline float damped_lag(float lag, float moved, float rate, float seconds) {
    const float decay = rate * seconds;
    return lag * std::exp(-decay) + moved * (decay > 0 ? -std::expm1(-decay) / decay : 1);
}

}  // namespace diorama
