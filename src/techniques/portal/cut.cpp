#include "techniques/portal/cut.h"

#include <algorithm>
#include <cmath>

#include "techniques/geometry/polygon.h"
#include "techniques/geometry/separation.h"

namespace diorama {
namespace {

// The hole is this much wider than the opening, so that no lip is left where it meets a floor.
constexpr float overcut = 0.0005F;

float skin_depth(const Opening& opening) {
    return opening.lift + 2 * opening_thickness;
}

/// The point of a capsule's axis that is nearest to the plane z = 0, and so in its section by that plane.
vec2 nearest_to_plane(vec3 a, vec3 b) {
    return a.z == b.z ? vec2(a + b) / 2.0F : vec2(glm::mix(a, b, std::clamp(a.z / (a.z - b.z), 0.0F, 1.0F)));
}

std::optional<Plane> side_of(const Opening& opening, vec2 point) {
    const vec2 excess = glm::abs(point) - opening.half_size;
    const int axis = excess.x > excess.y ? 0 : 1;
    if (excess[axis] <= 0) return std::nullopt;
    vec3 outward(0);
    outward[axis] = std::copysign(1.0F, point[axis]);
    // A little inside the rim, so that the side of a recess that is flush with it is kept.
    return opening.pose * Plane{outward, overcut - opening.half_size[axis]};
}

}  // namespace

bool reaches(const Opening& opening, const Obb& box, float reach) {
    return opening.plane().distance(box.pose.position) > -opening_thickness &&
           separation(box, opening.box()).gap < reach;
}

bool reaches(const Opening& opening, const Capsule& capsule, vec3 displacement, float reach) {
    const vec3 start = opening.pose.local_point(capsule.center());
    if (start.z < -opening_thickness) return false;
    const vec3 extent = glm::abs(opening.pose.local_direction(capsule.b - capsule.a)) / 2.0F + capsule.radius;
    const vec3 limit = vec3(opening.half_size, 0) + extent + reach;
    const vec3 step = opening.pose.local_direction(displacement);
    float enter = 0;
    float leave = 1;
    for (int axis = 0; axis < 3; ++axis) {
        if (step[axis] == 0) {
            if (std::abs(start[axis]) > limit[axis]) return false;
            continue;
        }
        const float low = (-limit[axis] - start[axis]) / step[axis];
        const float high = (limit[axis] - start[axis]) / step[axis];
        enter = std::max(enter, std::min(low, high));
        leave = std::min(leave, std::max(low, high));
    }
    return enter <= leave;
}

// A capsule's section by the plane is convex, and the rim is solid. So the section stays all inside the rim
// or all outside, and one point of it decides for the whole move.
bool enters(const Opening& opening, const Reach& move, vec3 origin) {
    const vec3 start = opening.pose.local_point(origin);
    if (start.z < -opening_thickness) return false;
    const vec3 a = opening.pose.local_point(move.shape.a);
    const vec3 b = opening.pose.local_point(move.shape.b);
    const vec3 step = opening.pose.local_direction(move.displacement);
    const float gap = std::min(a.z, b.z) - move.safe_radius();
    if (gap > std::max(0.0F, -step.z)) return false;

    vec2 point = nearest_to_plane(a, b);
    if (gap > 0) point += vec2(step) * (gap / -step.z);
    if (std::max(a.z, b.z) < -move.shape.radius) point = nearest_to_plane(start, (a + b) / 2.0F);
    return glm::all(glm::lessThanEqual(glm::abs(point), opening.half_size + overcut));
}

std::optional<Plane> side_passed(const Opening& opening, const Obb& box) {
    const vec3 center = opening.pose.local_point(box.pose.position);
    vec3 behind(0);
    float count = 0;
    for (const vec3 corner : (inverse(opening.pose) * box).corners()) {
        if (corner.z >= -skin_depth(opening)) continue;
        behind += corner;
        ++count;
    }
    return side_of(opening, nearest_to_plane(center, count > 0 ? behind / count : center));
}

std::optional<Plane> side_passed(const Opening& opening, const Capsule& capsule) {
    return side_of(
        opening, nearest_to_plane(opening.pose.local_point(capsule.a), opening.pose.local_point(capsule.b)));
}

bool straddles(const Opening& opening, const Obb& box) {
    return separation(box, opening.box()).gap < -opening_thickness / 2;
}

void note_side(GatePass& pass, std::span<const Gate> gates, const Obb& box, vec3 velocity, float seconds) {
    const float radius = glm::length(box.half_size);
    const auto comes_from_behind = [&](const Gate& gate) {
        constexpr float margin = 0.05F;
        const Opening& entry = gate.entry;
        const float reach = margin + glm::distance(velocity, entry.velocity_at(box.pose.position)) * seconds;
        if (glm::distance(box.pose.position, entry.pose.position) >
            radius + reach + glm::length(entry.half_size))
            return false;
        const vec3 center = entry.pose.local_point(box.pose.position);
        if (glm::any(glm::greaterThan(glm::abs(vec2(center)), entry.half_size))) return false;
        if (center.z < -2 * opening_thickness) return separation(box, entry.box()).gap < reach;
        return pass.is_behind(gate) && straddles(entry, box);
    };
    const auto found = std::ranges::find_if(gates, comes_from_behind);
    pass.behind = found == gates.end() ? PortalId{} : found->entry_id;
}

void cut_open(const Opening& entry, const Triangle& triangle, std::vector<Triangle>& out,
              const std::optional<Plane>& beside) {
    const auto keep = [&](const Polygon& piece) {
        piece.for_each_triangle([&](const Triangle& part) { out.push_back(part); });
    };
    const vec2 half = entry.half_size + overcut;
    // The front of each is outside the hole.
    const std::array outside{beyond(entry), entry.pose * Plane{{1, 0, 0}, -half.x},
                             entry.pose * Plane{{-1, 0, 0}, -half.x}, entry.pose * Plane{{0, 1, 0}, -half.y},
                             entry.pose * Plane{{0, -1, 0}, -half.y}};
    const Plane skin = entry.pose * Plane{{0, 0, 1}, skin_depth(entry)};
    const Polygon whole = Polygon(triangle).clipped(skin);
    if (beside) keep(Polygon(triangle).clipped(skin.flipped()).clipped(*beside));

    if (whole.within(outside).size() < 3) {
        keep(whole);
    } else {
        whole.for_each_piece_outside(outside, keep);
    }
}

std::array<Triangle, 8> jambs(const Opening& opening) {
    const auto ring = [&](float wider, float depth) {
        return Opening{opening.pose * Pose{{0, 0, -depth}}, opening.half_size + wider}.corners();
    };
    const bool proud = opening.lift >= 2 * opening_thickness;
    const auto front = proud ? ring(overcut, 0) : ring(overcut, overcut);
    const auto back = proud ? ring(overcut, skin_depth(opening)) : ring(1.5F * overcut, overcut);
    std::array<Triangle, 8> sides{};
    for (std::size_t i = 0; i < front.size(); ++i) {
        const std::size_t next = (i + 1) % front.size();
        sides[2 * i] = {front[i], front[next], back[next]};
        sides[2 * i + 1] = {front[i], back[next], back[i]};
    }
    return sides;
}

Plane beyond(const Opening& exit) {
    return exit.pose * Plane{{0, 0, 1}, -opening_thickness};
}

}  // namespace diorama
