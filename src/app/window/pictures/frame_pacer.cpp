#include "app/window/pictures/frame_pacer.h"

#include <algorithm>
#include <array>
#include <cassert>

namespace diorama {
namespace {

constexpr double seconds_until_rest = 0.7;
constexpr double busy_fraction_at_rest = 0.15;
constexpr int slow_frames_to_drop = 3;
constexpr int quick_frames_to_rise = 8;
// Few sizes, since each change makes the renderer's buffers anew. Above three quarters, stretching the
// picture would cost what its pixels save.
constexpr std::array resolutions{1.0F, 0.75F, 0.625F, 0.5F, 0.375F, 0.25F};

// The softer a picture would get, the slower a frame may be before it does.
double longest_frame_at(float resolution) {
    return resolution == 1 ? 1.0 / 20 : resolution > 0.5F ? 1.0 / 12 : 1.0 / 8;
}

float affordable_resolution(float drawn_at, double seconds) {
    // The cost is mostly that of filling pixels, so it goes with the square of the resolution.
    const double when_sharp = seconds / (drawn_at * drawn_at);
    return *std::find_if(resolutions.begin(), resolutions.end() - 1, [&](float resolution) {
        return when_sharp * resolution * resolution <= longest_frame_at(resolution);
    });
}

}  // namespace

bool FramePacer::resting(double now) const {
    return now - last_motion_ > seconds_until_rest;
}

std::optional<float> FramePacer::next(double now, Change change) {
    if (change == Change::motion) last_motion_ = now;
    if (!resting(now)) return change == Change::none ? std::nullopt : std::optional(resolution_);
    owed_ |= change != Change::none;
    return owed_ && now >= next_at_rest_ ? std::optional(1.0F) : std::nullopt;
}

void FramePacer::drawn(double now, float resolution, double seconds) {
    assert(resolution > 0 && resolution <= 1);
    owed_ = resolution < 1;
    if (resting(now)) {
        next_at_rest_ = now + seconds * (1 / busy_fraction_at_rest - 1);
        return;
    }
    next_at_rest_ = 0;
    const float affordable = affordable_resolution(resolution, seconds);
    // A part of each frame costs the same at any size, which is margin enough against going up and down.
    if (affordable == resolution_) {
        votes_ = 0;
        return;
    }
    const bool is_slow = affordable < resolution_;
    if (is_slow != (votes_ < 0)) votes_ = 0;
    // The smallest change that all of these frames ask for, so that one hitch decides nothing.
    wanted_ = votes_ == 0 ? affordable
              : is_slow   ? std::max(wanted_, affordable)
                          : std::min(wanted_, affordable);
    votes_ += is_slow ? -1 : 1;
    if (votes_ > -slow_frames_to_drop && votes_ < quick_frames_to_rise) return;
    resolution_ = wanted_;
    votes_ = 0;
}

}  // namespace diorama
