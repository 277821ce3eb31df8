#include "techniques/visibility/screen_offset.h"

#include <algorithm>
#include <vector>

#include "techniques/visibility/on_screen.h"

namespace diorama {
namespace {

/// The least move that brings all the points inside, by `slack` metres where there is room for that.
std::optional<dvec2> move_for_all(const Frustum& frustum, std::span<const dvec3> points, double slack) {
    dvec2 low(std::numeric_limits<double>::lowest());
    dvec2 high(std::numeric_limits<double>::max());
    for (const dvec3 point : points) {
        const double depth = -point.z;
        if (depth < frustum.near_depth() || depth > frustum.far_depth()) return std::nullopt;
        low = glm::max(low, -frustum.half_size_at(depth) - dvec2(point));
        high = glm::min(high, frustum.half_size_at(depth) - dvec2(point));
    }
    if (low.x > high.x || low.y > high.y) return std::nullopt;
    const dvec2 inset = glm::min(dvec2(slack), (high - low) / 2.0);
    return glm::clamp(dvec2(0), low + inset, high - inset);
}

/// The corners of the part of a box that lies between the near and far planes.
std::vector<dvec3> corners_within_depth(const Frustum& frustum, const ViewBox& box) {
    const auto corners = box.corners();
    std::vector<dvec3> kept;
    for (unsigned i = 0; i < corners.size(); ++i) {
        const dvec3 from = corners[i];
        if (-from.z >= frustum.near_depth() && -from.z <= frustum.far_depth()) kept.push_back(from);
        for (const unsigned bit : {1U, 2U, 4U}) {
            if (i & bit) continue;
            const dvec3 to = corners[i | bit];
            for (const double z : {-frustum.near_depth(), -frustum.far_depth()}) {
                if ((from.z < z) != (to.z < z))
                    kept.push_back(glm::mix(from, to, (z - from.z) / (to.z - from.z)));
            }
        }
    }
    return kept;
}

/// The point of their convex hull that is nearest the origin, which must not lie inside the hull. It is
/// on a segment between two of them, and there are too few for building the hull to pay.
dvec2 nearest_of_hull(std::span<const dvec2> points) {
    dvec2 best = points.front();
    for (std::size_t i = 0; i < points.size(); ++i) {
        for (const dvec2 other : points.subspan(i)) {
            const dvec2 along = other - points[i];
            const double length_squared = glm::dot(along, along);
            const double fraction = length_squared > 0 ? -glm::dot(points[i], along) / length_squared : 0;
            const dvec2 nearest = points[i] + along * std::clamp(fraction, 0.0, 1.0);
            if (glm::dot(nearest, nearest) < glm::dot(best, best)) best = nearest;
        }
    }
    return best;
}

/// For a box that is wholly off screen.
std::optional<dvec2> move_for_some(const Frustum& frustum, const ViewBox& box, double slack) {
    std::vector<dvec2> moves;
    for (const dvec3 point : corners_within_depth(frustum, box)) {
        const dvec2 half = glm::max(frustum.half_size_at(-point.z) - slack, 0.0);
        for (const dvec2 sign : {dvec2(-1, -1), dvec2(1, -1), dvec2(-1, 1), dvec2(1, 1)}) {
            moves.push_back(sign * half - dvec2(point));
        }
    }
    if (moves.empty()) return std::nullopt;
    return nearest_of_hull(moves);
}

std::optional<dvec2> move_in_view(const Frustum& frustum, std::span<const Obb> boxes, vec3 center, Fit fit,
                                  double slack) {
    if (fit == Fit::center) return move_for_all(frustum, std::array{frustum.to_view(center)}, slack);
    if (fit == Fit::total) {
        std::vector<dvec3> points;
        for (const Obb& box : boxes) {
            for (const dvec3 corner : frustum.to_view(box).corners()) points.push_back(corner);
        }
        return move_for_all(frustum, points, slack);
    }
    std::optional<dvec2> best;
    for (const Obb& box : boxes) {
        const auto move = move_for_some(frustum, frustum.to_view(box), slack);
        if (move && (!best || glm::length(*move) < glm::length(*best))) best = move;
    }
    return best;
}

bool is_true(const Frustum& frustum, std::span<const Obb> boxes, vec3 center, Fit fit) {
    const Visibility seen = visibility_of(frustum, boxes, center);
    if (fit == Fit::center) return seen.center;
    return fit == Fit::partial ? seen.partial : seen.total;
}

}  // namespace

std::optional<vec3> screen_offset(const Frustum& frustum, std::span<const Obb> boxes, vec3 center, Fit fit) {
    if (boxes.empty()) return std::nullopt;
    if (is_true(frustum, boxes, center, fit)) return vec3(0);

    const auto exact = move_in_view(frustum, boxes, center, fit, 0);
    if (!exact) return std::nullopt;

    // Positions are floats, and an error in depth shows sideways by the frustum's spread.
    double largest = glm::length(center);
    for (const Obb& box : boxes) {
        // Children are moved through their parent's pose, and their centre is then found from their corners.
        const float distance = glm::length(box.pose.position);
        largest = std::max<double>(largest,
                                   boxes.size() > 1 ? 4 * (distance + glm::length(box.half_size)) : distance);
    }
    const double rounding = (largest + glm::length(*exact)) * std::numeric_limits<float>::epsilon();
    const double slack = 2 * rounding * (1 + glm::length(frustum.spread()));
    const dvec2 move = move_in_view(frustum, boxes, center, fit, slack).value_or(*exact);
    if (move == dvec2(0)) return vec3(0);
    const auto to_world = [&](dvec2 across) { return vec3(frustum.direction_to_world(dvec3(across, 0))); };

    // Where an edge meets the near or far plane at a shallow angle, an error in depth shows far more.
    constexpr int most_doublings = 8;
    std::vector<Obb> moved(boxes.begin(), boxes.end());
    for (int round = 0; round < most_doublings; ++round) {
        const vec3 tried = to_world(move + glm::normalize(move) * (slack * ((1 << round) - 1)));
        for (std::size_t i = 0; i < moved.size(); ++i)
            moved[i].pose.position = boxes[i].pose.position + tried;
        if (is_true(frustum, moved, center + tried, fit)) return tried;
    }
    return to_world(move);
}

}  // namespace diorama
