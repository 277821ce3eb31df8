#include "sim/tick_clock.h"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "core/tick.h"

namespace diorama {

int TickClock::advance(double real_seconds, const TimeSettings& settings) {
    assert(settings.speed > 0);
    // Software rendering takes this long over a frame at its worst, and should still play at true speed.
    constexpr double longest_frame_seconds = 0.25;
    if (settings.paused) {
        // A pause shows the last tick whole, so time goes on from there and not from before it.
        blend_ = 1;
        owed_ticks_ = 1;
        return 0;
    }
    owed_ticks_ += std::clamp(real_seconds, 0.0, longest_frame_seconds) * settings.speed * ticks_per_second;
    const double whole = std::floor(owed_ticks_);
    owed_ticks_ -= whole;
    blend_ = static_cast<float>(owed_ticks_);
    return static_cast<int>(whole);
}

}  // namespace diorama
