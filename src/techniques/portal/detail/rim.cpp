#include "techniques/portal/detail/rim.h"

#include <algorithm>
#include <bit>
#include <tuple>

namespace diorama {

void Rim::add(vec2 from, vec2 to) {
    const auto one = std::bit_cast<std::uint64_t>(from);
    const auto other = std::bit_cast<std::uint64_t>(to);
    const Key key{std::min(one, other), std::max(one, other)};
    constexpr std::uint64_t scatter = 0x9E3779B97F4A7C15;
    const std::uint64_t hash = (key.first * scatter + key.second) * scatter;
    Key& waiting = waiting_[hash >> (64 - std::countr_zero(waiting_.size()))];
    // Whether the twin is there is a toss of a coin, so it is a factor and not a branch.
    const std::uint64_t alone = ((waiting.first ^ key.first) | (waiting.second ^ key.second)) != 0;
    if (alone * waiting.second != 0) displaced_.push_back(waiting);
    waiting = {alone * key.first, alone * key.second};
}

void Rim::finish() {
    displaced_.insert(displaced_.end(), waiting_.begin(), waiting_.end());
    std::vector<Edge> all;
    for (const auto& [one, other] : displaced_) {
        const auto from = std::bit_cast<vec2>(one);
        const auto to = std::bit_cast<vec2>(other);
        if (from == to) continue;
        all.push_back(std::tie(from.y, from.x) < std::tie(to.y, to.x) ? Edge{from, to} : Edge{to, from});
    }
    std::ranges::sort(
        all, {}, [](const Edge& edge) { return std::tie(edge.low.y, edge.low.x, edge.high.y, edge.high.x); });
    for (const Edge& edge : all) {
        if (!edges_.empty() && edges_.back() == edge) {
            edges_.pop_back();
        } else {
            edges_.push_back(edge);
        }
    }
}

bool Rim::encloses(vec2 point) const {
    bool inside = false;
    for (const auto& [low, high] : edges_) {
        if (low.y > point.y) break;
        if (high.y <= point.y) continue;
        if (glm::mix(low.x, high.x, (point.y - low.y) / (high.y - low.y)) > point.x) inside = !inside;
    }
    return inside;
}

}  // namespace diorama
