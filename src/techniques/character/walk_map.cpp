#include "techniques/character/walk_map.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>

namespace diorama {
namespace {

constexpr int squares_along_tile = 5;
constexpr int squares_in_tile = squares_along_tile * squares_along_tile;
constexpr float floor_tile_size = squares_along_tile * FloorCover::square_size;
// Floors that lie over one another have a character's height between them.
constexpr float same_floor_within = 0.9F;
constexpr float same_place_within = 0.15F;
constexpr std::array<glm::ivec2, 4> ways_on{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

vec3 square_center(int tile_x, int tile_z, int square, float y) {
    const glm::ivec2 within(square % squares_along_tile, square / squares_along_tile);
    const vec2 at = vec2(tile_x, tile_z) * floor_tile_size + (vec2(within) + 0.5F) * FloorCover::square_size;
    return {at.x, y, at.y};
}

bool within_plan(const Aabb& limits, vec3 point) {
    return limits.contains({point.x, limits.min.y, point.z});
}

}  // namespace

void FloorCover::add(vec3 feet, float radius, const Aabb& limits) {
    const glm::ivec3 low(glm::floor((feet - radius) / floor_tile_size));
    const glm::ivec3 high(glm::floor((feet + radius) / floor_tile_size));
    for (int z = low.z; z <= high.z; ++z) {
        for (int x = low.x; x <= high.x; ++x) {
            std::uint32_t covered = 0;
            for (int square = 0; square < squares_in_tile; ++square) {
                const vec3 center = square_center(x, z, square, feet.y);
                if (glm::distance(center, feet) < radius && within_plan(limits, center))
                    covered |= 1U << square;
            }
            if (covered == 0) continue;
            std::vector<Tile>& stack = tiles_[{x, z}];
            const auto level = [&](const Tile& tile) {
                return std::abs(tile.y - feet.y) < same_floor_within;
            };
            const auto tile = std::ranges::find_if(stack, level);
            (tile != stack.end() ? *tile : stack.emplace_back(Tile{feet.y})).squares |= covered;
        }
    }
}

float FloorCover::area() const {
    std::int64_t count = 0;
    for (const auto& entry : tiles_) {
        for (const Tile& tile : entry.second) count += std::popcount(tile.squares);
    }
    return static_cast<float>(count) * square_size * square_size;
}

std::vector<vec3> FloorCover::squares() const {
    std::vector<vec3> centers;
    for (const auto& [at, stack] : tiles_) {
        for (const Tile& tile : stack) {
            for (int square = 0; square < squares_in_tile; ++square) {
                if ((tile.squares & (1U << square)) != 0)
                    centers.push_back(square_center(at.first, at.second, square, tile.y));
            }
        }
    }
    return centers;
}

WalkMapper::WalkMapper(const MoverShape& shape, const WalkArea& area, ObstacleQuery query)
    : shape_(shape), area_(area), grid_{area.start, yaw_pitch_roll(area.yaw)}, query_(std::move(query)) {
    assert(query_);
    constexpr float longest_drop = 20;
    constexpr float drop_step = 0.25F;
    MoverResult fall{area.start};
    for (int i = 0; i < static_cast<int>(longest_drop / drop_step) && !fall.footing; ++i) {
        const CapsuleMover mover(shape, query_(shape.at(fall.feet), drop_step + shape.radius));
        fall = mover.fly(mover.push_out(fall.feet, false), -world_up * drop_step);
    }
    if (fall.footing) place_at(fall.feet);
}

glm::ivec2 WalkMapper::cell_of(vec3 feet) const {
    const vec3 local = glm::round(grid_.local_point(feet) / WalkMap::spacing);
    return {local.x, local.z};
}

int WalkMapper::place_at(vec3 feet) {
    const glm::ivec2 cell = cell_of(feet);
    std::vector<int>& stack = places_in_cell_[{cell.x, cell.y}];
    for (const int place : stack) {
        if (std::abs(map_.places[place].feet.y - feet.y) < same_place_within) return place;
    }
    stack.push_back(static_cast<int>(map_.places.size()));
    map_.places.push_back({feet});
    map_.floor.add(feet, shape_.radius, area_.limits);
    return stack.back();
}

/// Ends on the last footing that it had.
MoverResult WalkMapper::walk_toward(const CapsuleMover& mover, const MoverResult& from, vec3 goal) const {
    MoverResult at = mover.walk(from.feet, level_part(goal - from.feet), *from.footing);
    if (at.footing && at.contacts.empty() && std::abs(at.feet.y - from.feet.y) < 0.05F) return at;

    // Steps and door frames are taken a tick's worth at a time, as the character takes them.
    constexpr float stride = 0.06F;
    constexpr int most_strides = 8;
    at = from;
    for (int i = 0; i < most_strides; ++i) {
        MoverResult moved =
            mover.walk(at.feet, no_longer_than(level_part(goal - at.feet), stride), *at.footing);
        if (!moved.footing) break;
        const bool halted = glm::distance(moved.feet, at.feet) < 0.1F * stride;
        at = std::move(moved);
        if (halted) break;
    }
    return at;
}

bool WalkMapper::explore_next() {
    if (explored_ == static_cast<int>(map_.places.size())) return false;
    const int here = explored_++;
    MoverResult from{map_.places[here].feet};
    const CapsuleMover mover(shape_, query_(shape_.at(from.feet), 2 * WalkMap::spacing + shape_.step_height));
    for (std::size_t way = 0; way < ways_on.size(); ++way) {
        if (map_.places[here].next[way] != WalkMap::nowhere) continue;
        const glm::ivec2 cell = cell_of(from.feet) + ways_on[way];
        const vec3 goal = grid_.point(vec3(cell.x, 0, cell.y) * WalkMap::spacing);
        if (!from.footing) from.footing = mover.footing(from.feet, {true, goal - from.feet});
        if (!from.footing || !within_plan(area_.limits, goal)) continue;

        const MoverResult to = walk_toward(mover, from, goal);
        if (cell_of(to.feet) != cell) {
            map_.floor.add(to.feet, shape_.radius, area_.limits);
            continue;
        }
        const int there = place_at(to.feet);
        map_.places[here].next[way] = there;
        const bool reversible = glm::distance(to.feet, map_.places[there].feet) < 0.01F &&
                                std::abs(to.feet.y - from.feet.y) < 0.05F;
        if (reversible) map_.places[there].next[(way + 2) % ways_on.size()] = here;
    }
    return true;
}

}  // namespace diorama
