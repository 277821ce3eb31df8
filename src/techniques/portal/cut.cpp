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

}  // namespace

bool reaches(const Opening& opening, const Obb& box, float reach) {
    return opening.plane().distance(box.pose.position) > -opening_thickness &&
           separation(box, opening.box()).gap < reach;
}

bool reaches(const Opening& opening, const Capsule& capsule, vec3 displacement, float reach) {
    const vec3 start = opening.pose.local_point(capsule.center());
    if (start.z < -opening_thickness) return false;
    // With its centre outside the rim it is held off by the wall, whether that is cut or not.
    const float extent = std::abs(glm::dot(opening.normal(), capsule.b - capsule.a)) / 2 + capsule.radius;
    const vec3 limit = vec3(opening.half_size, extent) + reach;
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

bool straddles(const Opening& opening, const Obb& box) {
    return separation(box, opening.box()).gap < -opening_thickness / 2;
}

void cut_open(const Opening& entry, const Triangle& triangle, std::vector<Triangle>& out) {
    const auto keep = [&](const Polygon& piece) {
        piece.for_each_triangle([&](const Triangle& part) { out.push_back(part); });
    };
    const vec2 half = entry.half_size + overcut;
    // The front of each is outside the hole.
    const std::array outside{beyond(entry), entry.pose * Plane{{1, 0, 0}, -half.x},
                             entry.pose * Plane{{-1, 0, 0}, -half.x}, entry.pose * Plane{{0, 1, 0}, -half.y},
                             entry.pose * Plane{{0, -1, 0}, -half.y}};
    const Polygon whole = Polygon(triangle).clipped(entry.pose * Plane{{0, 0, 1}, skin_depth(entry)});

    if (whole.within(outside).size() < 3) {
        keep(whole);
    } else {
        whole.for_each_piece_outside(outside, keep);
    }
}

std::array<Triangle, 8> jambs(const Opening& opening) {
    const auto corners = Opening{opening.pose, opening.half_size + overcut}.corners();
    const vec3 back = -opening.normal() * skin_depth(opening);
    std::array<Triangle, 8> sides{};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const vec3 from = corners[i];
        const vec3 to = corners[(i + 1) % corners.size()];
        sides[2 * i] = {from, to, to + back};
        sides[2 * i + 1] = {from, to + back, from + back};
    }
    return sides;
}

Plane beyond(const Opening& exit) {
    return exit.pose * Plane{{0, 0, 1}, -opening_thickness};
}

}  // namespace diorama
