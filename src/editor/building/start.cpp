#include "editor/building/start.h"

#include <algorithm>
#include <cmath>

#include "editor/building/settle.h"

namespace diorama {
namespace {

constexpr double elbow_room = 0.3;
constexpr float standing_height = 1.75F;

bool bars_figure(const WallLine& wall, vec3 feet) {
    return wall.top > feet.y + 0.3 && wall.base < feet.y + standing_height;
}

/// From the nearest wall that a figure standing there would meet.
double clearance_at(const std::vector<WallLine>& walls, vec3 feet) {
    double least = largest_built;
    for (const WallLine& wall : walls) {
        if (bars_figure(wall, feet)) least = std::min(least, wall.distance(on_plan(feet)) - wall.half);
    }
    return least;
}

bool has_headroom_at(const World& world, vec3 feet) {
    constexpr float over_floor = 0.02F;
    return !world
                .ray({feet + world_up * over_floor, world_up}, standing_height - over_floor,
                     {.through_gates = false, .accept = is_slab_of_room})
                .hit;
}

/// The longest of the four ways that are square to the nearest wall.
float yaw_with_most_room(const std::vector<WallLine>& walls, vec3 feet) {
    const dvec2 at = on_plan(feet);
    const auto nearness = [&](const WallLine& wall) {
        return std::pair(!bars_figure(wall, feet), tidied(wall.distance(at)));
    };
    const auto square = static_cast<float>(
        std::remainder(yaw_of(at_level(std::ranges::min_element(walls, {}, nearness)->direction(), 0)),
                       glm::half_pi<float>()));
    std::pair<double, float> best{0, 0};
    for (const float quarter : {0.0F, -1.0F, 1.0F, 2.0F}) {
        const float yaw = (std::abs(square) < 1e-6F ? 0 : square) + quarter * glm::half_pi<float>();
        const WallLine ahead{.ends = {at, at + on_plan(yaw_pitch_roll(yaw) * vec3(0, 0, -1))}};
        double free = largest_built;
        for (const WallLine& wall : walls) {
            const auto point = bars_figure(wall, feet) ? ahead.crossing(wall) : std::nullopt;
            if (point && ahead.along(*point) > 0 && wall.distance(*point) < wall.half)
                free = std::min(free, ahead.along(*point));
        }
        if (free > best.first + 0.01) best = {free, yaw};
    }
    return best.second;
}

Spawn start_within(const std::vector<WallLine>& walls, const WallLoop& loop) {
    constexpr int samples = 24;
    Aabb bounds;
    for (const vec2 corner : loop.outlines.front()) bounds.add(at_level(corner, loop.base));
    // No other wall can be the nearest to a point of the room.
    const double furthest = clearance_at(walls, bounds.center()) + glm::length(bounds.size()) + 0.01;
    std::vector<WallLine> near;
    for (const WallLine& wall : walls) {
        if (bars_figure(wall, bounds.center()) &&
            wall.distance(on_plan(bounds.center())) - wall.half <= furthest)
            near.push_back(wall);
    }
    std::pair<double, vec3> best{-largest_built, bounds.center()};
    for (int i = 0; i < samples * samples; ++i) {
        const glm::ivec3 cell(i % samples, 0, i / samples);
        const vec3 feet = bounds.min + bounds.size() * vec3(cell) / float{samples};
        const auto is_too_near = [&](const WallLine& wall) {
            return wall.distance(on_plan(feet)) - wall.half <= best.first;
        };
        if (std::ranges::any_of(near, is_too_near) || !is_within_outlines(loop.outlines, on_plan(feet)))
            continue;
        const double score =
            std::min(clearance_at(near, feet), 100.0) - 0.001 * glm::distance(feet, bounds.center());
        if (score > best.first + 1e-5) best = {score, feet};
    }
    return {best.second, yaw_with_most_room(walls, best.second)};
}

/// In the largest room on the storey that is nearest to the present start.
std::optional<Spawn> start_indoors(const World& world, const std::vector<WallLine>& walls,
                                   const std::vector<WallLoop>& loops) {
    std::vector<const WallLoop*> rooms;
    rooms.reserve(loops.size());
    for (const WallLoop& loop : loops) rooms.push_back(&loop);
    std::ranges::stable_sort(rooms, {}, [&](const WallLoop* loop) {
        return std::pair(std::abs(loop->base - world.spawn().feet.y), -tidied(loop->area));
    });
    for (const WallLoop* room : rooms) {
        const Spawn start = start_within(walls, *room);
        if (clearance_at(walls, start.feet) >= elbow_room && has_ground_at(world, start.feet) &&
            has_headroom_at(world, start.feet))
            return start;
    }
    return std::nullopt;
}

/// The start itself, or the nearest place within 20 m at its height.
template <typename IsFree>
std::optional<Spawn> nearest_free(const Spawn& start, const IsFree& is_free) {
    constexpr int turns = 8;
    if (is_free(start.feet)) return start;
    for (int i = 0; i < 200 * turns; ++i) {
        const int ring = 1 + i / turns;
        const float yaw = glm::two_pi<float>() * static_cast<float>(i % turns) / turns;
        const vec3 feet = start.feet + yaw_pitch_roll(yaw) * vec3(0, 0, 0.1F * static_cast<float>(ring));
        if (is_free(feet)) return Spawn{feet, start.yaw};
    }
    return std::nullopt;
}

Spawn start_outdoors(const Spawn& usual, const std::vector<WallLine>& walls,
                     const std::vector<WallLoop>& loops) {
    const auto is_free = [&](vec3 feet) {
        return clearance_at(walls, feet) >= elbow_room &&
               std::ranges::none_of(loops, [&](const WallLoop& loop) { return is_in_loop(loop, feet); });
    };
    return nearest_free(usual, is_free).value_or(usual);
}

/// A file holds a start less exactly than the world does.
bool is_same_start(const Spawn& one, const Spawn& other) {
    return glm::distance(one.feet, other.feet) < 1e-3F &&
           std::abs(std::remainder(one.yaw - other.yaw, glm::two_pi<float>())) < 1e-3F;
}

/// As `wall_lines` gives them for its world, but numbered anew.
std::vector<WallLine> wall_lines_of(const Level& level) {
    std::vector<const Level::Entry*> entries;
    for (const std::string& name : level.walls()) {
        const Level::Entry& entry = *level.find(name);
        const ObjectSpec& spec = entry.object.spec;
        if (!spec.flags.loose && spec.velocity == vec3(0) && spec.spin == vec3(0) &&
            spec.pose.up().y > 0.99999F)
            entries.push_back(&entry);
    }
    std::ranges::sort(entries, {}, &Level::Entry::order);
    std::vector<WallLine> walls;
    walls.reserve(entries.size());
    for (const Level::Entry* entry : entries)
        walls.push_back(line_of(entry->object.spec, ObjectId{static_cast<std::uint32_t>(walls.size()), 1}));
    return walls;
}

}  // namespace

bool has_automatic_start(const World& world, const Level& level) {
    if (world.room()) return false;
    const Spawn& start = world.spawn();
    if (start == Spawn() || start == new_level_start) return true;
    const std::vector<WallLine> walls = wall_lines_of(level);
    return has_automatic_start(world, walls, wall_loops(joined_lines(walls)));
}

bool has_automatic_start(const World& world, const std::vector<WallLine>& walls,
                         const std::vector<WallLoop>& loops) {
    if (world.room()) return false;
    const Spawn& start = world.spawn();
    if (start == Spawn() || start == new_level_start) return true;
    const auto gives_it = [&](const WallLoop& loop) {
        return is_in_loop(loop, start.feet) && is_same_start(start, start_within(walls, loop));
    };
    return std::ranges::any_of(loops, gives_it) ||
           is_same_start(start, start_outdoors(Spawn(), walls, loops)) ||
           is_same_start(start, start_outdoors(new_level_start, walls, loops));
}

Spawn automatic_start(const World& world, const std::vector<WallLine>& walls,
                      const std::vector<WallLoop>& loops) {
    if (const auto indoors = start_indoors(world, walls, loops)) return *indoors;
    const auto distance_to = [&](const Spawn& usual) {
        return glm::distance(world.spawn().feet, usual.feet);
    };
    return start_outdoors(distance_to(new_level_start) < distance_to(Spawn()) ? new_level_start : Spawn(),
                          walls, loops);
}

void keep_start_clear(World& world, const std::vector<WallLine>& walls, const std::vector<WallLoop>& loops,
                      bool had_ground) {
    const Spawn start = world.spawn();
    const auto is_free = [&](vec3 feet) {
        return clearance_at(walls, feet) >= elbow_room && has_headroom_at(world, feet) &&
               ((!had_ground && feet == start.feet) || has_ground_at(world, feet));
    };
    const bool is_lost = had_ground && !has_ground_at(world, start.feet);
    std::optional<Spawn> moved = is_lost ? std::nullopt : nearest_free(start, is_free);
    if (!moved) moved = start_indoors(world, walls, loops);
    if (moved && *moved != start) world.set_spawn(*moved);
}

bool is_in_room_of_start(const World& world, vec3 feet) {
    const auto floor_under = [&](vec3 at) {
        const auto hit = world
                             .ray({at + world_up * 0.1F, -world_up}, 0.2F,
                                  {.through_gates = false, .accept = is_slab_of_room})
                             .hit;
        return hit ? hit->object : ObjectId{};
    };
    const ObjectId floor = floor_under(feet);
    return floor && floor == floor_under(world.spawn().feet) && has_headroom_at(world, feet) &&
           clearance_at(wall_lines(world), feet) >= elbow_room;
}

bool has_ground_at(const World& world, vec3 feet) {
    return world
        .ray({feet + world_up * 0.1F, -world_up}, largest_built, {.fixed_only = true, .through_gates = false})
        .hit.has_value();
}

}  // namespace diorama
