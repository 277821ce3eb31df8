#include "editor/building/wall_joints.h"

#include <algorithm>
#include <cmath>

namespace diorama {
namespace {

/// Two ends reach this far into each other, so that no ray slips between them.
constexpr double joint_seam = 1e-4;
/// In half thicknesses: how far the tip of a sharp corner may stand from its joint.
constexpr double mitre_limit = 4;

/// What lies beyond a line is cut off.
struct EndCut {
    dvec2 point;
    dvec2 outward;
    double margin = 0;
};

std::vector<dvec2> cut_back(const std::vector<dvec2>& outline, const EndCut& cut) {
    std::vector<dvec2> kept;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const dvec2 a = outline[i];
        const dvec2 b = outline[(i + 1) % outline.size()];
        const double over_a = glm::dot(a - cut.point, cut.outward) - cut.margin;
        const double over_b = glm::dot(b - cut.point, cut.outward) - cut.margin;
        constexpr double level = 1e-6;
        if (over_a <= level) kept.push_back(a);
        if (std::min(over_a, over_b) < -level && std::max(over_a, over_b) > level)
            kept.push_back(a + (b - a) * (over_a / (over_a - over_b)));
    }
    return kept;
}

/// Of a wall whose face on `side` (1 for the right, seen from the joint) runs round a corner into `arm`'s.
std::vector<EndCut> corner_cuts(const WallLine& wall, int end, const WallArm& arm, double side) {
    const dvec2 joint = wall.ends[end];
    const dvec2 own = wall.inward(end);
    const WallLine& other = *arm.wall;
    const double sine = std::abs(cross_of(own, arm.direction));
    const double cosine = glm::dot(own, arm.direction);
    // The outer faces of nearly straight walls of two thicknesses meet far away, or not at all.
    if (cosine < 0 &&
        (sine < 0.02 || std::min(wall.half, other.half) + std::max(wall.half, other.half) * cosine < 0))
        return {{joint, glm::normalize(arm.direction - own), joint_seam}};

    const double overshoot = (other.half + wall.half * cosine) / sine;
    const dvec2 tip = joint + right_of(own) * (side * wall.half) - own * overshoot;
    std::vector<EndCut> cuts{
        {joint, -glm::normalize(own + arm.direction), mitre_limit * std::max(wall.half, other.half)}};
    if (std::abs(wall.base - other.base) + std::abs(wall.top - other.top) < joint_gap) {
        cuts.push_back({joint, right_of(glm::normalize(tip - joint)) * side, joint_seam});
    } else {
        // A mitre would show above the lower wall. Each fills the corner, and the higher one keeps it.
        cuts.push_back({tip, right_of(arm.direction) * -side});
        cuts.push_back({tip, -own});
    }
    return cuts;
}

/// Square ends leave a gap only where two neighbouring walls are over half a turn apart.
std::vector<EndCut> end_cuts(std::span<const WallLine> walls, const WallLine& wall, int end) {
    constexpr double straight = glm::pi<double>() - 0.002;
    const dvec2 joint = wall.ends[end];
    const std::vector<WallArm> arms = arms_at(walls, wall, end);
    if (arms.empty()) return {{joint, -wall.inward(end)}};
    if (arms.front().angle > straight) return corner_cuts(wall, end, arms.front(), 1);
    if (glm::two_pi<double>() - arms.back().angle > straight) return corner_cuts(wall, end, arms.back(), -1);
    for (std::size_t i = 1; i < arms.size(); ++i) {
        if (arms[i].angle - arms[i - 1].angle > straight)
            return {{joint, right_of(arms[i - 1].direction)}, {joint, -right_of(arms[i].direction)}};
    }
    return {{joint, -wall.inward(end), joint_seam}};
}

std::vector<dvec2> strip_of(const WallLine& wall, double extension) {
    const dvec2 from = wall.at(-extension);
    const dvec2 to = wall.at(wall.length() + extension);
    const dvec2 aside = right_of(wall.direction()) * wall.half;
    return {from - aside, to - aside, to + aside, from + aside};
}

}  // namespace

std::vector<dvec2> wall_footprint(std::span<const WallLine> walls, const WallLine& wall) {
    double thickest = wall.half;
    for (const WallLine& other : walls) thickest = std::max(thickest, other.half);
    std::vector<dvec2> outline = strip_of(wall, 2 * mitre_limit * thickest);
    for (const int end : {0, 1}) {
        for (const EndCut& cut : end_cuts(walls, wall, end)) outline = cut_back(outline, cut);
    }
    return outline.size() < 3 ? strip_of(wall, 0) : outline;
}

bool footprints_overlap(const std::vector<dvec2>& one, const std::vector<dvec2>& other) {
    std::vector<dvec2> common = other;
    for (std::size_t i = 0; i < one.size() && !common.empty(); ++i) {
        const dvec2 edge = one[(i + 1) % one.size()] - one[i];
        common = cut_back(common, {one[i], -right_of(glm::normalize(edge)), -4 * joint_seam});
    }
    return common.size() >= 3;
}

}  // namespace diorama
