#include "editor/building/settle.h"

#include <algorithm>
#include <cmath>

#include "editor/building/openings.h"
#include "editor/building/slabs.h"
#include "editor/building/start.h"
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

std::optional<Prism> cut_by_hole(const WallLine& wall, const HostedHole& hosted) {
    const auto& [host, hole] = hosted;
    if (!goes_through(hole, *host, wall)) return std::nullopt;
    const double at = wall.along(host->at(hole.at));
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

}  // namespace

void settle_building(World& world, const Level& before, bool walls_changed) {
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
    if (has_automatic_start(world, before)) {
        world.set_spawn(automatic_start(world, walls, loops));
    } else if (walls_changed) {
        keep_start_clear(world, walls, loops, had_ground);
    }
}

}  // namespace diorama
