#pragma once

namespace diorama {

inline constexpr int ticks_per_second = 60;
inline constexpr float tick_seconds = 1.0F / ticks_per_second;

}  // namespace diorama
