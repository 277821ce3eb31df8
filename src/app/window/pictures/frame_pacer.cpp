#include "app/window/pictures/frame_pacer.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace diorama {
namespace {

constexpr double frame_budget_seconds = 1.0 / 30;
constexpr double seconds_until_rest = 0.7;
constexpr double busy_fraction_at_rest = 0.15;
// Few sizes, since each change makes the renderer's buffers anew.
constexpr float resolution_step = 0.125F;
constexpr float least_resolution = 0.25F;
// Below this the picture is poor, so it goes there only to keep the game playable.
constexpr float decent_resolution = 0.5F;
constexpr double playable_frame_seconds = 0.125;
constexpr int slow_frames_to_drop = 2;
constexpr int quick_frames_to_rise = 20;

float affordable_resolution(float resolution, double seconds) {
    // The cost is mostly that of filling pixels, so it goes with the square of the resolution.
    const auto within = [&](double budget) {
        return static_cast<float>(resolution * std::sqrt(budget / std::max(seconds, 1e-6)));
    };
    return std::max(within(frame_budget_seconds),
                    std::min(within(playable_frame_seconds), decent_resolution));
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
    if (affordable < resolution_) {
        votes_ = std::min(votes_, 0) - 1;
    } else {
        const float with_margin = affordable_resolution(resolution, 1.2 * seconds);
        votes_ = with_margin >= resolution_ + resolution_step ? std::max(votes_, 0) + 1 : 0;
    }
    if (votes_ > -slow_frames_to_drop && votes_ < quick_frames_to_rise) return;
    const float steps = votes_ > 0 ? 1 : affordable < resolution_ - resolution_step ? -2 : -1;
    resolution_ = std::clamp(resolution_ + steps * resolution_step, least_resolution, 1.0F);
    votes_ = 0;
}

}  // namespace diorama
