#include "techniques/portal/gate.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

namespace diorama {
namespace {

// Rounding can leave what has just come out of an exit this far behind it.
constexpr float plane_tolerance = 1e-4F;

bool is_same_place(const Opening& opening, const Opening& other) {
    return glm::distance(opening.pose.position, other.pose.position) < 1e-3F &&
           std::abs(glm::dot(opening.pose.rotation, other.pose.rotation)) > 0.9999F &&
           glm::distance(opening.half_size, other.half_size) < 1e-3F;
}

}  // namespace

std::array<vec3, 4> Opening::corners() const {
    return {pose.point({-half_size.x, -half_size.y, 0}), pose.point({half_size.x, -half_size.y, 0}),
            pose.point({half_size.x, half_size.y, 0}), pose.point({-half_size.x, half_size.y, 0})};
}

Gate link(const Opening& entry, const Opening& exit) {
    assert(entry.half_size.y > 0 && exit.half_size.y > 0);
    const SpaceMap half_turn({vec3(0), quat(0, 0, 1, 0)}, exit.half_size.y / entry.half_size.y);
    const auto frame = [](const Opening& end) { return SpaceMap::moving(end.pose, end.velocity, end.spin); };
    return {entry, exit, frame(exit) * half_turn * inverse(frame(entry))};
}

bool is_same_gate(const Gate& gate, const Gate& other) {
    if (gate.entry_id != other.entry_id || gate.exit_id != other.exit_id) return false;
    return gate.entry_id != PortalId{} ||
           (is_same_place(gate.entry, other.entry) && is_same_place(gate.exit, other.exit));
}

bool is_way_back(const Gate& gate, const Gate& back) {
    return is_same_gate({gate.exit, gate.entry, {}, gate.exit_id, gate.entry_id}, back);
}

float distance_to(const Opening& opening, vec3 point) {
    const vec3 local = opening.pose.local_point(point);
    return glm::length(vec3(glm::max(glm::abs(vec2(local)) - opening.half_size, 0.0F), local.z));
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

std::optional<GateCrossing> first_crossing(std::span<const Gate> gates, vec3 from, vec3 to,
                                           const std::optional<GatePass>& pass,
                                           std::span<const Gate> before) {
    assert(before.empty() || before.size() == gates.size());
    std::optional<GateCrossing> first;
    for (std::size_t i = 0; i < gates.size(); ++i) {
        const Opening& entry = gates[i].entry;
        const bool has_moved = !before.empty() && before[i].entry.pose != entry.pose;
        const vec3 start = has_moved ? entry.pose.point(before[i].entry.pose.local_point(from)) : from;
        const auto fraction = crossing(entry, start, to);
        if (fraction && (!first || *fraction < first->fraction) && (!pass || pass->opens(gates[i])))
            first = {i, *fraction};
    }
    return first;
}

Passage pass_through(std::span<const Gate> gates, vec3 from, vec3 to, std::optional<GatePass> pass,
                     std::span<const Gate> before) {
    Passage passage;
    while (passage.gates < max_gates_per_move) {
        const auto next = first_crossing(gates, from, to, pass, std::exchange(before, {}));
        if (!next) break;
        const SpaceMap& map = gates[next->gate].map;
        from = map.point(glm::mix(from, to, next->fraction));
        to = map.point(to);
        passage = {map * passage.map, passage.gates + 1};
        if (pass) pass->scale = combined_scale(pass->scale, map.scale);
    }
    return passage;
}

}  // namespace diorama
