#include "app/window/playback/walk_log.h"

#include <algorithm>

namespace diorama {

WalkLog::WalkLog(Session& session, std::vector<TickRange>& walks) : session_(session), walks_(walks) {
    session_.timeline().on_tick = [this] { note_tick(); };
}

WalkLog::~WalkLog() {
    session_.timeline().on_tick = nullptr;
}

void WalkLog::note_tick() {
    constexpr std::int64_t longest_halt = ticks_per_second / 2;
    const std::int64_t now = session_.timeline().now();
    const Hero& hero = session_.simulation().hero();
    // A tick that is played again has the input that it had before.
    if (!hero.present() || hero.stick() == vec2(0) || (!walks_.empty() && now <= walks_.back().to)) return;
    if (walks_.empty() || now - walks_.back().to > longest_halt) walks_.push_back({now - 1, now});
    walks_.back().to = now;
}

void WalkLog::trim() {
    const std::int64_t length = session_.timeline().length();
    while (!walks_.empty() && walks_.back().from >= length) walks_.pop_back();
    if (!walks_.empty()) walks_.back().to = std::min(walks_.back().to, length);
}

std::optional<CameraTrial::Span> WalkLog::span_to_compare() const {
    constexpr std::int64_t longest_span = 30 * ticks_per_second;
    constexpr std::int64_t longest_rest = 4 * ticks_per_second;
    constexpr std::int64_t time_to_settle = ticks_per_second;
    const Timeline& timeline = session_.timeline();
    if (timeline.now() < timeline.length())
        return CameraTrial::Span{timeline.now(), std::min(timeline.length(), timeline.now() + longest_span)};
    if (walks_.empty()) return std::nullopt;
    auto first = walks_.end() - 1;
    while (first != walks_.begin() && first->from - (first - 1)->to <= longest_rest) --first;
    const std::int64_t to = std::min(walks_.back().to + time_to_settle, timeline.length());
    return CameraTrial::Span{std::max(first->from, to - longest_span), to};
}

}  // namespace diorama
