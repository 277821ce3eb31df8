#include "techniques/character/walk_map.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>

#include "techniques/portal/cut.h"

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

std::uint64_t key_of_cell(glm::ivec2 cell) {
    return std::uint64_t{static_cast<std::uint32_t>(cell.x)} << 32U | static_cast<std::uint32_t>(cell.y);
}

bool is_one_size(float scale, float other) {
    return std::abs(scale / other - 1) < 1e-3F;
}

/// It stands, and keeps the way up. A walk through any other ends in a flight.
bool is_doorway(const Gate& gate) {
    return gate.map.up().y > 0.9999F && std::abs(gate.entry.normal().y) < 0.1F;
}

/// Ends on the last footing that it had.
MoverResult walk_toward(const CapsuleMover& mover, const MoverResult& from, vec3 goal, float scale) {
    MoverResult at = mover.walk(from.feet, level_part(goal - from.feet), *from.footing);
    if (at.footing && at.contacts.empty() && std::abs(at.feet.y - from.feet.y) < 0.05F * scale) return at;

    // Steps and door frames are taken a tick's worth at a time, as the character takes them.
    const float stride = 0.06F * scale;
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

}  // namespace

MoverShape scaled(MoverShape shape, float scale) {
    return scaled(CharacterSettings{.shape = shape}, scale).shape;
}

float reach_of_leg(const MoverShape& shape, const GatePass& pass) {
    return 2 * WalkMap::spacing * pass.scale + shape.step_height;
}

std::optional<vec3> walk_leg(const CapsuleMover& mover, const WalkLeg& leg) {
    const MoverResult from{leg.from, mover.footing(leg.from, {true, leg.goal - leg.from})};
    if (!from.footing) return std::nullopt;
    return walk_toward(mover, from, leg.goal, leg.pass.scale).feet;
}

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

WalkMapper::WalkMapper(const MoverShape& shape, const WalkArea& area, WalkQueries queries)
    : shape_(shape),
      area_(area),
      grid_{area.grid_origin.value_or(area.start), yaw_pitch_roll(area.yaw)},
      queries_(std::move(queries)) {
    assert(queries_.obstacles);
    constexpr float longest_drop = 20;
    constexpr float drop_step = 0.25F;
    MoverResult fall{area.start};
    for (int i = 0; i < static_cast<int>(longest_drop / drop_step) && !fall.footing; ++i) {
        const CapsuleMover mover(shape,
                                 queries_.obstacles(shape.at(fall.feet), drop_step + shape.radius, {}));
        fall = mover.fly(mover.push_out(fall.feet, false), -world_up * drop_step);
    }
    if (fall.footing) place_at(fall.feet, {});
}

WalkMapper::WalkMapper(const MoverShape& shape, const WalkArea& area, ObstacleQuery query)
    : WalkMapper(shape, area,
                 WalkQueries{[plain = std::move(query)](const Capsule& capsule, float reach,
                                                        const GatePass&) { return plain(capsule, reach); }}) {
}

std::span<const Gate> WalkMapper::gates() const {
    return queries_.gates ? queries_.gates() : std::span<const Gate>();
}

glm::ivec2 WalkMapper::cell_of(vec3 feet, float scale) const {
    const vec3 local = glm::round(grid_.local_point(feet) / (WalkMap::spacing * scale));
    return {local.x, local.z};
}

/// Among the first `sizes`.
bool WalkMapper::covers(const WalkMap::Place& place, std::size_t sizes) const {
    for (const Size& size : std::span(sizes_).first(sizes)) {
        // A smaller character stands nearer to the walls, on floor that the larger one covers too.
        const float reach =
            WalkMap::spacing + (is_one_size(size.scale, place.pass.scale) ? 0 : shape_.radius);
        const auto is_by_it = [&](const Stacked& other) {
            return std::abs((other.y - place.feet.y) / size.scale) < 2 * shape_.step_height &&
                   glm::length(level_part((map_.places[other.place].feet - place.feet) / size.scale)) < reach;
        };
        const glm::ivec2 middle = cell_of(place.feet, size.scale);
        const auto is_covered_from = [&](glm::ivec2 cell) {
            const auto stack = size.places_in_cell.find(key_of_cell(cell));
            return stack != size.places_in_cell.end() && std::ranges::any_of(stack->second, is_by_it);
        };
        if (is_covered_from(middle)) return true;
        const int cells = static_cast<int>(std::ceil(reach / WalkMap::spacing));
        for (int z = middle.y - cells; z <= middle.y + cells; ++z) {
            for (int x = middle.x - cells; x <= middle.x + cells; ++x) {
                if (is_covered_from({x, z})) return true;
            }
        }
    }
    return false;
}

void WalkMapper::add_floor(vec3 feet, const GatePass& pass) {
    if (!area_.covers_floor) return;
    const MoverShape shape = scaled(shape_, pass.scale);
    // The part of the capsule that is through a gate covers no floor on this side.
    for (const Gate& gate : gates()) {
        const vec3 out = gate.entry.normal() * shape.radius;
        const vec3 center = shape.center(feet);
        const auto fraction = pass.opens(gate) ? crossing(gate.entry, center, center - out) : std::nullopt;
        if (fraction) feet += level_part(out) * (1 - *fraction);
    }
    map_.floor.add(feet, shape.radius, area_.limits);
}

int WalkMapper::place_at(vec3 feet, GatePass pass) {
    const auto size = static_cast<std::size_t>(
        std::ranges::find_if(sizes_, [&](const Size& each) { return is_one_size(each.scale, pass.scale); }) -
        sizes_.begin());
    if (size == most_sizes) return WalkMap::nowhere;
    if (size == sizes_.size()) sizes_.push_back({pass.scale});
    pass.scale = sizes_[size].scale;
    // Who has come through a portal from the back has to get clear of it before it opens. The margin is for
    // a walker that turns early.
    const float margin = 0.45F * pass.scale;
    if (!gates().empty())
        note_side(pass, gates(), Obb::of(scaled(shape_, pass.scale).at(feet).bounds().grown(margin)), vec3(0),
                  0);

    const glm::ivec2 cell = cell_of(feet, pass.scale);
    std::vector<Stacked>& stack = sizes_[size].places_in_cell[key_of_cell(cell)];
    for (const auto& [y, known] : stack) {
        if (std::abs(y - feet.y) < same_place_within * pass.scale && map_.places[known].pass == pass)
            return known;
    }
    const bool is_getting_clear = std::ranges::any_of(gates(), [&](const Gate& gate) {
        return pass.is_behind(gate) && gate.entry.plane().distance(feet) > -margin;
    });
    const auto added = static_cast<int>(map_.places.size());
    stack.push_back({feet.y, added});
    map_.places.push_back({.feet = feet, .pass = pass, .repeats = is_getting_clear});
    sizes_[size].unexplored.push_back(added);
    add_floor(feet, pass);
    return added;
}

/// Notes where a walk from a place has ended, in that place's frame.
void WalkMapper::link(int here, std::size_t way, vec3 feet, bool arrived) {
    const WalkMap::Place from = map_.places[here];
    const MoverShape shape = scaled(shape_, from.pass.scale);
    const auto crossed = first_crossing(gates(), shape.center(from.feet), shape.center(feet), from.pass);
    const Gate* gate = crossed ? &gates()[crossed->gate] : nullptr;
    if (gate && !(is_doorway(*gate) && (!queries_.takes || queries_.takes(*gate)))) return;
    const GatePass pass = gate ? GatePass{combined_scale(from.pass.scale, gate->map.scale)} : from.pass;
    if (gate) feet = gate->map.point(feet);
    if (!arrived) return add_floor(feet, pass);

    const int there = place_at(feet, pass);
    if (there == WalkMap::nowhere || there == here) return;
    map_.places[here].next[way] = there;
    WalkMap::Place& to = map_.places[there];
    if (gate) {
        map_.crossings[{here, there}] = gate->map;
    } else if (to.pass == from.pass && glm::distance(feet, to.feet) < 0.01F * pass.scale &&
               std::abs(feet.y - from.feet.y) < 0.05F * pass.scale) {
        to.next[(way + 2) % ways_on.size()] = here;
    }
}

bool WalkMapper::explore_next() {
    const auto open = std::ranges::find_if(sizes_, [](const Size& each) { return !each.unexplored.empty(); });
    if (open == sizes_.end()) return false;
    const auto size = static_cast<std::size_t>(open - sizes_.begin());
    const int here = open->unexplored.front();
    open->unexplored.pop_front();
    if (covers(map_.places[here], size)) map_.places[here].repeats = true;
    const GatePass pass = map_.places[here].pass;
    const MoverShape shape = scaled(shape_, pass.scale);
    const float spacing = WalkMap::spacing * pass.scale;
    MoverResult from{map_.places[here].feet};
    const glm::ivec2 own_cell = cell_of(from.feet, pass.scale);
    std::optional<CapsuleMover> mover;
    const auto walk_to = [&](vec3 goal) -> std::optional<vec3> {
        if (queries_.walk) {
            const float fine = spacing / 256;
            return queries_.walk(
                {grid_.point(glm::round(grid_.local_point(from.feet) / fine) * fine), goal, pass});
        }
        if (!mover)
            mover.emplace(shape, queries_.obstacles(shape.at(from.feet), reach_of_leg(shape, pass), pass));
        if (!from.footing) from.footing = mover->footing(from.feet, {true, goal - from.feet});
        if (!from.footing) return std::nullopt;
        return walk_toward(*mover, from, goal, pass.scale).feet;
    };
    for (std::size_t way = 0; way < ways_on.size(); ++way) {
        if (map_.places[here].next[way] != WalkMap::nowhere) continue;
        const glm::ivec2 cell = own_cell + ways_on[way];
        const vec3 goal = grid_.point(vec3(cell.x, 0, cell.y) * spacing);
        const vec3 lift = shape.center(vec3(0));
        const vec3 ahead = vec3(goal.x, from.feet.y, goal.z) + lift;
        // A gate on an outer wall leads on from the very edge of the limits.
        if (!within_plan(area_.limits, goal) && !first_crossing(gates(), from.feet + lift, ahead, pass))
            continue;
        if (const auto feet = walk_to(goal)) link(here, way, *feet, cell_of(*feet, pass.scale) == cell);
    }
    return true;
}

}  // namespace diorama
