// Something whose frames are timed, and how two of them are compared.
#pragma once

#include <functional>
#include <string_view>

#include "core/frame.h"

namespace diorama {

/// Draws one of its shots, and waits until it is done.
using Subject = std::function<RenderStats(int shot)>;

struct Row {
    std::string_view work;
    std::string_view against;
    double at_most = 1;
};

/// Draws the two by turns, so that a busy machine slows both alike, and prints their times as a line of JSON.
/// Each has `shots` different frames; the time is the mean over those of the median of `rounds`.
void compare(const Row& row, const Subject& work, const Subject& against, int rounds, int shots = 1);

}  // namespace diorama
