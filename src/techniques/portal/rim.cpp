#include "techniques/portal/rim.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <tuple>
#include <utility>

namespace diorama {

void Rim::add(vec2 from, vec2 to) {
    if (from == to) return;
    const Edge edge = std::tie(from.y, from.x) < std::tie(to.y, to.x) ? Edge{from, to} : Edge{to, from};
    constexpr std::uint64_t scatter = 0x9E3779B97F4A7C15;
    const std::uint64_t hash =
        (std::bit_cast<std::uint64_t>(edge.low) * scatter + std::bit_cast<std::uint64_t>(edge.high)) *
        scatter;
    Edge& waiting = waiting_[hash >> (64 - std::countr_zero(waiting_.size()))];
    if (waiting == edge) {
        waiting = {};
        return;
    }
    if (waiting != Edge{}) edges_.push_back(waiting);
    waiting = edge;
}

void Rim::finish() {
    std::vector<Edge> all = std::exchange(edges_, {});
    for (Edge& waiting : waiting_) {
        if (waiting != Edge{}) all.push_back(std::exchange(waiting, {}));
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
