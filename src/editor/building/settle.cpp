#include "editor/building/settle.h"

#include <algorithm>
#include <cmath>

#include "editor/building/openings.h"
#include "editor/building/slabs.h"
#include "editor/building/wall_joints.h"

namespace diorama {
namespace {

struct HostedHole {
    const WallLine* host;
    WallHole hole;
};

std::vector<vec2> in_frame_of(const WallLine& wall, const std::vector<dvec2>& outline) {
    std::vector<vec2> local;
    local.reserve(outline.size());
    for (const dvec2 point : outline)
        local.emplace_back(tidied(dvec2(wall.along(point) - wall.length() / 2, wall.across(point))));
    return local;
}

/// A hole also goes through a wall that stands in its own, or back to back with it.
std::optional<Prism> cut_by_hole(const WallLine& wall, const HostedHole& hosted) {
    const auto& [host, hole] = hosted;
    if (!wall.is_near(*host, joint_gap) || !wall.is_parallel(*host) || !wall.shares_height(*host))
        return std::nullopt;
    const dvec2 middle = host->at(hole.at);
    const double at = wall.along(middle);
    if (std::abs(wall.across(middle)) > wall.half + host->half + joint_gap ||
        std::abs(at - wall.length() / 2) > (wall.length() + hole.width) / 2 - joint_gap)
        return std::nullopt;
    // One that reaches an edge leaves no sliver there.
    const auto past_edge = [](double value, double edge, double way) {
        return static_cast<float>(
            tidied(std::abs(value - edge) < joint_gap / 2 ? edge + way * joint_gap : value));
    };
    const double reach = wall.length() / 2;
    const float first = past_edge(at - reach - hole.width / 2, -reach, -1);
    const float last = past_edge(at - reach + hole.width / 2, reach, 1);
    const double sill = host->base + hole.sill - wall.base;
    const auto depth = static_cast<float>(2 * wall.half);
    return Prism{{{first, -depth}, {last, -depth}, {last, depth}, {first, depth}},
                 past_edge(sill, 0, -1),
                 past_edge(sill + hole.height, wall.top - wall.base, 1)};
}

void shape_walls(World& world, const std::vector<WallLine>& walls, const std::vector<WallLine>& joined,
                 const std::vector<HostedHole>& holes) {
    std::vector<std::vector<dvec2>> footprints;
    footprints.reserve(joined.size());
    for (const WallLine& wall : joined) footprints.push_back(wall_footprint(joined, wall));
    for (std::size_t i = 0; i < walls.size(); ++i) {
        const WallLine& wall = walls[i];
        Structure structure{
            Structure::Form::wall, world[wall.id].structure->size, {in_frame_of(wall, footprints[i])}};
        for (const HostedHole& hole : holes) {
            if (auto cut = cut_by_hole(wall, hole)) structure.cuts.push_back(std::move(*cut));
        }
        for (std::size_t j = 0; j < walls.size(); ++j) {
            // What two walls have in common belongs to the higher one, or else to the older.
            const WallLine& other = walls[j];
            if (std::pair(-other.top, j) >= std::pair(-wall.top, i) || !wall.shares_height(other) ||
                !joined[i].is_near(joined[j], 8 * (wall.half + other.half)) ||
                !footprints_overlap(footprints[i], footprints[j]))
                continue;
            structure.cuts.push_back({in_frame_of(wall, footprints[j]),
                                      static_cast<float>(other.base - wall.base),
                                      static_cast<float>(other.top - wall.base)});
        }
        set_structure(world, wall.id, std::move(structure));
    }
}

/// From the nearest wall that a figure standing there would meet.
double clearance_at(const std::vector<WallLine>& walls, vec3 feet) {
    double least = largest_built;
    for (const WallLine& wall : walls) {
        if (wall.top > feet.y + 0.3 && wall.base < feet.y + 1.7)
            least = std::min(least, wall.distance(on_plan(feet)) - wall.half);
    }
    return least;
}

/// The roomiest spot, facing the longest way.
Spawn start_within(const World& world, const std::vector<WallLine>& walls, const WallLoop& loop) {
    constexpr int samples = 24;
    Aabb bounds;
    for (const vec2 corner : loop.outlines.front()) bounds.add(at_level(corner, loop.base));
    std::pair<double, Spawn> best{-largest_built, {bounds.center()}};
    for (int i = 0; i < samples * samples; ++i) {
        const glm::ivec3 cell(i % samples, 0, i / samples);
        const vec3 feet = bounds.min + bounds.size() * vec3(cell) / float{samples};
        const double score = clearance_at(walls, feet) - 0.001 * glm::distance(feet, bounds.center());
        if (score > best.first && is_within_outlines(loop.outlines, on_plan(feet))) best = {score, {feet}};
    }
    float longest = 0;
    for (const float quarter : {0.0F, -1.0F, 1.0F, 2.0F}) {
        const float yaw = world.wall_yaw() + quarter * glm::half_pi<float>();
        const Ray ahead{best.second.feet + world_up, yaw_pitch_roll(yaw) * vec3(0, 0, -1)};
        const float distance =
            world.ray(ahead, largest_built, {.fixed_only = true, .through_gates = false}).distance;
        if (distance > longest + 0.01F) std::tie(longest, best.second.yaw) = std::pair(distance, yaw);
    }
    return best.second;
}

bool has_ground_at(const World& world, vec3 feet) {
    return world
        .ray({feet + world_up * 0.1F, -world_up}, largest_built, {.fixed_only = true, .through_gates = false})
        .hit.has_value();
}

/// A start that nobody has chosen goes indoors. A chosen one moves only if a wall cuts it or takes its floor.
void settle_start(World& world, const std::vector<WallLine>& walls, const std::vector<WallLoop>& loops,
                  bool had_ground) {
    constexpr double elbow_room = 0.3;
    const Spawn start = world.spawn();
    const bool is_chosen = world.room() || (start != Spawn() && start != new_level_start);
    const bool is_clear = clearance_at(walls, start.feet) >= elbow_room;
    const auto holds_start = [&](const WallLoop& loop) {
        return std::abs(loop.base - start.feet.y) < 0.01 &&
               is_within_outlines(loop.outlines, on_plan(start.feet));
    };
    const bool is_lost = is_chosen ? had_ground && !has_ground_at(world, start.feet)
                                   : std::ranges::none_of(loops, holds_start);
    if (is_clear && !is_lost) return;
    constexpr int turns = 8;
    for (int i = 0; is_chosen && !is_lost && i < 10 * turns; ++i) {
        const int ring = 1 + i / turns;
        const float yaw = glm::two_pi<float>() * static_cast<float>(i) / turns;
        const vec3 feet = start.feet + yaw_pitch_roll(yaw) * vec3(0, 0, 0.1F * static_cast<float>(ring));
        if (clearance_at(walls, feet) >= elbow_room && has_ground_at(world, feet))
            return world.set_spawn({feet, start.yaw});
    }
    if (loops.empty()) return;
    const auto order = [&](const WallLoop& loop) {
        return std::pair(std::abs(loop.base - start.feet.y), -loop.area);
    };
    world.set_spawn(start_within(world, walls, *std::ranges::min_element(loops, {}, order)));
}

}  // namespace

void settle_building(World& world, bool walls_changed) {
    const std::vector<WallLine> walls = wall_lines(world);
    const std::vector<WallLine> joined = joined_lines(walls);
    const bool had_ground = has_ground_at(world, world.spawn().feet);
    std::vector<HostedHole> holes;
    for (const Object* object : world.objects()) {
        if (!cuts_a_hole(*object)) continue;
        const WallLine* host = host_of(*object, walls);
        fit_to_wall(world, *object, host);
        if (host) holes.push_back({host, hole_of(*object, *host)});
    }
    shape_walls(world, walls, joined, holes);
    const std::vector<WallLoop> loops = wall_loops(joined);
    settle_slabs(world, loops, walls_changed);
    if (walls_changed) settle_start(world, walls, loops, had_ground);
}

}  // namespace diorama
