#include "app/window/walk_log.h"

#include <algorithm>

namespace diorama {

WalkLog::WalkLog(Simulation& simulation, std::vector<TickRange>& walks)
    : simulation_(simulation), walks_(walks) {
    simulation_.timeline().on_tick = [this] { note_tick(); };
}

WalkLog::~WalkLog() {
    simulation_.timeline().on_tick = nullptr;
}

void WalkLog::note_tick() {
    constexpr std::int64_t longest_halt = ticks_per_second / 2;
    const std::int64_t now = simulation_.timeline().now();
    const Hero& hero = simulation_.hero();
    // A tick that is played again has the input that it had before.
    if (!hero.present() || hero.stick() == vec2(0) || (!walks_.empty() && now <= walks_.back().to)) return;
    if (walks_.empty() || now - walks_.back().to > longest_halt) walks_.push_back({now - 1, now});
    walks_.back().to = now;
}

void WalkLog::trim() {
    const std::int64_t length = simulation_.timeline().length();
    while (!walks_.empty() && walks_.back().from >= length) walks_.pop_back();
    if (!walks_.empty()) walks_.back().to = std::min(walks_.back().to, length);
}

std::optional<CameraTrial::Span> WalkLog::span_to_compare() const {
    constexpr std::int64_t longest_span = 30 * ticks_per_second;
    constexpr std::int64_t longest_rest = 4 * ticks_per_second;
    constexpr std::int64_t time_to_settle = ticks_per_second;
    const Timeline& timeline = simulation_.timeline();
    if (timeline.now() < timeline.length())
        return CameraTrial::Span{timeline.now(), std::min(timeline.length(), timeline.now() + longest_span)};
    if (walks_.empty()) return std::nullopt;
    auto first = walks_.end() - 1;
    while (first != walks_.begin() && first->from - (first - 1)->to <= longest_rest) --first;
    const std::int64_t to = std::min(walks_.back().to + time_to_settle, timeline.length());
    return CameraTrial::Span{std::max(first->from, to - longest_span), to};
}

}  // namespace diorama
