#include "techniques/portal/gate.h"

#include <algorithm>
#include <cmath>

namespace diorama {
namespace {

// Rounding can leave what has just come out of an exit this far behind it.
constexpr float plane_tolerance = 1e-4F;

}  // namespace

std::array<vec3, 4> Opening::corners() const {
    return {pose.point({-half_size.x, -half_size.y, 0}), pose.point({half_size.x, -half_size.y, 0}),
            pose.point({half_size.x, half_size.y, 0}), pose.point({-half_size.x, half_size.y, 0})};
}

Gate link(const Opening& entry, const Opening& exit) {
    const Pose half_turn{vec3(0), quat(0, 0, 1, 0)};
    return {entry, exit, exit.pose * half_turn * inverse(entry.pose)};
}

std::optional<float> crossing(const Opening& opening, vec3 from, vec3 to) {
    const vec3 start = opening.pose.local_point(from);
    const vec3 end = opening.pose.local_point(to);
    if (start.z < -plane_tolerance || end.z >= 0 || end.z >= start.z) return std::nullopt;
    const float fraction = std::max(0.0F, start.z / (start.z - end.z));
    const vec3 at = glm::mix(start, end, fraction);
    // Written so that a point with NaN in it is outside.
    const bool inside = std::abs(at.x) <= opening.half_size.x && std::abs(at.y) <= opening.half_size.y;
    return inside ? std::optional(fraction) : std::nullopt;
}

std::optional<GateCrossing> first_crossing(std::span<const Gate> gates, vec3 from, vec3 to) {
    std::optional<GateCrossing> first;
    for (std::size_t i = 0; i < gates.size(); ++i) {
        const auto fraction = crossing(gates[i].entry, from, to);
        if (fraction && (!first || *fraction < first->fraction)) first = {i, *fraction};
    }
    return first;
}

Passage pass_through(std::span<const Gate> gates, vec3 from, vec3 to) {
    Passage passage;
    while (passage.gates < max_gates_per_move) {
        const auto next = first_crossing(gates, from, to);
        if (!next) break;
        const Pose& map = gates[next->gate].map;
        from = map.point(glm::mix(from, to, next->fraction));
        to = map.point(to);
        passage = {map * passage.map, passage.gates + 1};
    }
    return passage;
}

}  // namespace diorama
