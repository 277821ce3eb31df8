// Turns real time into whole ticks, and the fraction of a tick that is left over.
#pragma once

namespace diorama {

struct TimeSettings {
    bool paused = false;
    float speed = 1;
};

class TickClock {
public:
    /// How many ticks to run for a frame that took this long. After a stall, the lost time is dropped.
    int advance(double real_seconds, const TimeSettings& settings);
    /// The interpolation fraction between the last two ticks. 1 while paused.
    float blend() const { return blend_; }

private:
    double owed_ticks_ = 0;
    float blend_ = 1;
};

}  // namespace diorama
