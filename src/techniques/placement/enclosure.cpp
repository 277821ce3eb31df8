#include "techniques/placement/enclosure.h"

#include <algorithm>
#include <cassert>
#include <map>
#include <utility>
#include <vector>

namespace diorama {
namespace {

constexpr float furthest_wall = 1000;

/// A flood fill of the level plane through a point, on a grid, with one raycast for each end of a row.
class SliceFill {
public:
    SliceFill(vec3 origin, std::span<const vec3> open, const WallRaycast& raycast)
        : origin_(origin), open_(open), raycast_(raycast) {}

    bool is_solid() {
        if (!fill_is_sealed()) return false;
        const float area = standing_area();
        return area == 0 || (area < largest_solid && stands_in_a_room());
    }

private:
    using Cell = std::array<int, 2>;

    /// Less than any doorway, and no round number, so that rows do not run along a modeller's seams.
    static constexpr float spacing = 0.2473F;
    static constexpr std::size_t most_cells = 4000;
    /// In square metres: a space with more room to stand in is a room, whatever is around it.
    static constexpr float largest_solid = 25;
    static constexpr float thickest_wall = 0.7F;
    static constexpr float narrowest_room = 0.75F;
    static constexpr float widest_room = 15;
    static constexpr float least_headroom = 1.75F;

    /// Where a row ends.
    struct Border {
        Ray ray;  ///< From the hit onward.
        WallHit hit;
        Cell beyond{};
    };

    vec3 point_of(Cell cell) const { return origin_ + vec3(cell[0], 0, cell[1]) * spacing; }

    bool sees_open(vec3 point) const {
        return std::ranges::any_of(open_, [&](vec3 known) { return is_in_sight(point, known, raycast_); });
    }

    bool fill_is_sealed() {
        std::vector<Cell> pending{{0, 0}};
        for (std::size_t next = 0; next < pending.size() && pending.size() < most_cells; ++next) {
            const Cell cell = pending[next];
            for (std::size_t axis = 0; axis < 2; ++axis) {
                if (std::exchange(scanned_[cell][axis], true)) continue;
                if (sees_open(point_of(cell))) return false;
                if (!scan(cell, axis, 1, pending) || !scan(cell, axis, -1, pending)) return false;
            }
        }
        return true;
    }

    /// Adds the cells as far as the next wall. False if there is none.
    bool scan(Cell cell, std::size_t axis, int sign, std::vector<Cell>& pending) {
        const Ray ray{point_of(cell), axis == 0 ? vec3(sign, 0, 0) : vec3(0, 0, sign)};
        const auto hit = raycast_(ray, furthest_wall);
        if (!hit) return false;
        // A cell in the very plane of a wall would be on both sides of it.
        constexpr float margin = 0.002F;
        for (int left = static_cast<int>((hit->distance - margin) / spacing); left > 0; --left) {
            cell[axis] += sign;
            const auto [entry, is_new] = scanned_.try_emplace(cell);
            entry->second[axis] = true;
            if (is_new) pending.push_back(cell);
        }
        cell[axis] += sign;
        borders_.push_back({{ray.at(hit->distance + margin), ray.direction}, *hit, cell});
        return true;
    }

    /// Of the cells that have a figure's room around and over them.
    float standing_area() const {
        const auto spans = [&](vec3 point, vec3 axis, float length) {
            const auto ahead = raycast_({point, axis}, length);
            return !ahead || !raycast_({point, -axis}, length - ahead->distance);
        };
        float area = 0;
        for (const auto& entry : scanned_) {
            const Cell cell = entry.first;
            bool is_inner = true;
            for (int i = 0; i < 9 && is_inner; ++i)
                is_inner = scanned_.contains({cell[0] + i % 3 - 1, cell[1] + i / 3 - 1});
            const vec3 point = point_of(cell);
            if (is_inner && spans(point, {1, 0, 0}, narrowest_room) &&
                spans(point, {0, 0, 1}, narrowest_room) && spans(point, world_up, least_headroom))
                area += spacing * spacing;
            if (area >= largest_solid) break;
        }
        return area;
    }

    /// A block in a corner has the room behind half of its border. A room has that behind a door at most.
    bool stands_in_a_room() const {
        const bool room_is_outdoors = !is_indoors(open_.front(), raycast_);
        int outer = 0;
        int facing_room = 0;
        for (const Border& border : borders_) {
            if (scanned_.contains(border.beyond)) continue;
            ++outer;
            if (border.hit.is_filled) continue;
            const auto next = raycast_(border.ray, widest_room);
            const float squareness = std::abs(glm::dot(border.hit.normal, border.ray.direction));
            const bool is_wide = next ? next->distance * squareness > thickest_wall : room_is_outdoors;
            if (is_wide || sees_open(border.ray.origin)) ++facing_room;
        }
        return 3 * facing_room > outer;
    }

    vec3 origin_;
    std::span<const vec3> open_;
    const WallRaycast& raycast_;
    std::map<Cell, std::array<bool, 2>> scanned_;  ///< Every cell reached, and along which axes.
    std::vector<Border> borders_;
};

}  // namespace

bool is_in_sight(vec3 from, vec3 to, const WallRaycast& raycast) {
    assert(raycast);
    const float distance = glm::distance(from, to);
    return distance < 1e-6F || !raycast({from, (to - from) / distance}, distance);
}

bool is_walled_off(vec3 from, vec3 to, const WallRaycast& raycast) {
    if (is_in_sight(from, to, raycast)) return false;
    const vec3 across = glm::cross(to - from, world_up);
    const vec3 aside = glm::length(across) > 1e-4F ? glm::normalize(across) : vec3(1, 0, 0);
    for (const vec3 way : {world_up * 1.5F, aside, -aside}) {
        for (const float distance : {0.35F, 0.7F}) {
            const vec3 offset = way * distance;
            if (is_in_sight(from, from + offset, raycast) && is_in_sight(to, to + offset, raycast) &&
                is_in_sight(from + offset, to + offset, raycast))
                return false;
        }
    }
    return true;
}

bool is_indoors(vec3 point, const WallRaycast& raycast) {
    assert(raycast);
    constexpr int rays = 16;
    int walls = 0;
    for (int i = 0; i < rays; ++i) {
        const float angle = glm::two_pi<float>() * (static_cast<float>(i) + 0.5F) / rays;
        if (raycast({point, {std::cos(angle), 0, std::sin(angle)}}, furthest_wall)) ++walls;
    }
    // Outdoors, half of the rays meet a wall under the eaves, and three quarters in the corner of an L.
    return walls >= (raycast({point, world_up}, furthest_wall) ? 10 : 14);
}

bool is_shut_in(vec3 point, std::span<const vec3> open, const WallRaycast& raycast) {
    assert(!open.empty());
    // The way out of a bath is up, and the way out from between two beams is down.
    return std::ranges::all_of(std::array{0.0F, 0.5F, -0.5F, 1.0F, -1.0F}, [&](float rise) {
        const vec3 origin = point + world_up * rise;
        // With a margin, lest the slice lie in the plane of a floor.
        return !is_in_sight(point, point + world_up * (rise * 1.01F), raycast) ||
               SliceFill(origin, open, raycast).is_solid();
    });
}

}  // namespace diorama
