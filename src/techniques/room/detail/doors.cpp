#include "techniques/room/detail/doors.h"

#include <tuple>

namespace diorama::surveying {
namespace {

/// A point of the plan, rounded, and the index of a floor.
using Footing = std::array<long long, 3>;

struct Lintel {
    Footing left;
    Footing right;
    float height = 0;
};

/// A level edge of a wall: its ends in order, and its rounded height.
using Seam = std::tuple<Footing, Footing, long long>;

}  // namespace

std::vector<Weighted> door_heights(MeshView mesh, const Basis& basis, std::span<const float> floors,
                                   float ceiling) {
    const float slack = 0.002F * ceiling;
    const float threshold = 0.03F * ceiling;
    const auto floor_under = [&](float y) {
        return std::upper_bound(floors.begin(), floors.end(), y + threshold) - floors.begin() - 1;
    };
    const auto footing = [&](vec3 point, long long floor) {
        return Footing{std::llround(point.x / slack), std::llround(point.z / slack), floor};
    };

    const auto seam_of = [&](const Lintel& edge) {
        return Seam{std::min(edge.left, edge.right), std::max(edge.left, edge.right),
                    std::llround(edge.height / slack)};
    };

    std::vector<Footing> footings;
    std::vector<Lintel> lintels;
    std::vector<Seam> over_wall;
    for_each_triangle(mesh, basis, [&](std::size_t, const Triangle& triangle) {
        if (triangle.bounds().size().y < 0.04F * ceiling) return;
        const vec3 normal = triangle.area_normal();
        if (std::abs(normal.y) > 0.02F * glm::length(normal)) return;
        std::array corners{triangle.a, triangle.b, triangle.c};
        for (int turn = 0; turn < 3;
             ++turn, std::rotate(corners.begin(), corners.begin() + 1, corners.end())) {
            const auto [from, to, apex] = corners;
            const auto floor = floor_under(from.y);
            if (floor < 0) continue;
            const float height = from.y - floors[floor];
            if (height < threshold) footings.push_back(footing(from, floor));
            if (std::abs(to.y - from.y) > slack) continue;
            const float width = glm::distance(from, to);
            if (height > 0.12F * ceiling && height < 0.95F * ceiling && width > 0.28F * height &&
                width < 0.8F * height) {
                const Lintel edge{footing(from, floor), footing(to, floor), height};
                if (apex.y > from.y) {
                    lintels.push_back(edge);
                } else {
                    over_wall.push_back(seam_of(edge));
                }
            }
        }
    });

    std::sort(footings.begin(), footings.end());
    std::sort(over_wall.begin(), over_wall.end());
    std::vector<Weighted> heights;
    for (const Lintel& lintel : lintels) {
        if (std::binary_search(over_wall.begin(), over_wall.end(), seam_of(lintel))) continue;
        if (std::binary_search(footings.begin(), footings.end(), lintel.left) &&
            std::binary_search(footings.begin(), footings.end(), lintel.right)) {
            heights.push_back({lintel.height});
        }
    }
    return heights;
}

}  // namespace diorama::surveying
