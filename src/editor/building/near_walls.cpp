#include "editor/building/near_walls.h"

#include <algorithm>
#include <numeric>

namespace diorama {

Aabb wall_bounds(const WallLine& wall, double margin) {
    return {at_level(glm::min(wall.ends[0], wall.ends[1]) - margin, wall.base),
            at_level(glm::max(wall.ends[0], wall.ends[1]) + margin, wall.top)};
}

/// Sweep and prune, along the axis on which the walls are spread furthest.
NearWalls::NearWalls(std::span<const WallLine> walls) : starts_(walls.size() + 1) {
    struct Boxed {
        Aabb box;
        std::uint32_t wall;
    };
    std::vector<Boxed> boxes;
    boxes.reserve(walls.size());
    Aabb all;
    vec3 sizes(0);
    for (const WallLine& wall : walls) {
        const Aabb box = wall_bounds(wall, reach * wall.half + 2 * joint_gap);
        boxes.push_back({box, static_cast<std::uint32_t>(boxes.size())});
        all.add(box);
        sizes += box.size();
    }
    const vec3 crowding = sizes / all.size();
    const int axis = crowding.x <= std::min(crowding.y, crowding.z) ? 0 : crowding.z <= crowding.y ? 2 : 1;
    std::ranges::sort(boxes, {}, [axis](const Boxed& each) { return each.box.min[axis]; });

    std::vector<std::array<std::uint32_t, 2>> pairs;
    for (auto one = boxes.begin(); one != boxes.end(); ++one) {
        for (auto other = one + 1; other != boxes.end() && other->box.min[axis] <= one->box.max[axis];
             ++other) {
            if (!one->box.overlaps(other->box)) continue;
            pairs.push_back({one->wall, other->wall});
            ++starts_[one->wall];
            ++starts_[other->wall];
        }
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    others_.resize(2 * pairs.size());
    for (const auto& [one, other] : pairs) {
        others_[--starts_[one]] = other;
        others_[--starts_[other]] = one;
    }
    for (std::size_t i = 0; i < walls.size(); ++i)
        std::sort(others_.begin() + starts_[i], others_.begin() + starts_[i + 1]);
}

}  // namespace diorama
