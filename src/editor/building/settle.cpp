#include "editor/building/settle.h"

#include <algorithm>
#include <cmath>

#include "editor/building/near_walls.h"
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

bool meets_any(const Aabb& box, std::span<const Aabb> places) {
    return std::ranges::any_of(places, [&](const Aabb& place) { return place.overlaps(box); });
}

/// A change moves the joined ends of the walls by it. That changes the footprints of their neighbours, and
/// so what the neighbours of those have to leave out.
std::vector<std::size_t> walls_to_shape(const std::vector<WallLine>& joined, const NearWalls& near,
                                        std::span<const Aabb> places) {
    std::vector<std::size_t> chosen;
    std::vector<bool> is_chosen(joined.size());
    const auto choose = [&](std::size_t wall) {
        if (!is_chosen[wall]) chosen.push_back(wall);
        is_chosen[wall] = true;
    };
    for (std::size_t i = 0; i < joined.size(); ++i) {
        if (meets_any(wall_bounds(joined[i], NearWalls::reach * joined[i].half).grown(0.01F), places))
            choose(i);
    }
    std::size_t next = 0;
    for (int round = 0; round < 2; ++round) {
        for (const std::size_t end = chosen.size(); next < end; ++next)
            std::ranges::for_each(near.of(chosen[next]), choose);
    }
    std::ranges::sort(chosen);
    return chosen;
}

/// Those that may go through the chosen walls, or are in one of the places. Each is fitted to its wall.
std::vector<HostedHole> fit_holes(World& world, const std::vector<WallLine>& walls,
                                  std::span<const std::size_t> chosen, std::vector<Aabb> places) {
    for (const std::size_t i : chosen) places.push_back(wall_bounds(walls[i], walls[i].half));
    double thickest = 0;
    for (const WallLine& wall : walls) thickest = std::max(thickest, wall.half);
    Aabb all;
    for (Aabb& place : places) all.add(place = place.grown(static_cast<float>(2 * thickest + 0.01)));
    std::vector<HostedHole> holes;
    for (const ObjectId id : world.ids_with(Trait::built)) {
        const Object& object = world[id];
        if (!cuts_a_hole(object)) continue;
        if (const Aabb bounds = built_bounds(object); !bounds.overlaps(all) || !meets_any(bounds, places))
            continue;
        const WallLine* host = host_of(object, walls);
        fit_to_wall(world, object, host);
        if (host) holes.push_back({host, hole_of(object, *host)});
    }
    return holes;
}

void shape_walls(World& world, const std::vector<WallLine>& walls, const std::vector<WallLine>& joined,
                 const std::vector<Aabb>& places) {
    const NearWalls near(joined);
    const std::vector<std::size_t> chosen = walls_to_shape(joined, near, places);
    const std::vector<HostedHole> holes = fit_holes(world, walls, chosen, places);
    std::vector<std::vector<dvec2>> footprints(joined.size());
    const auto footprint = [&](std::size_t i) -> const std::vector<dvec2>& {
        if (!footprints[i].empty()) return footprints[i];
        std::vector<WallLine> others;
        for (const std::size_t j : near.of(i)) others.push_back(joined[j]);
        return footprints[i] = wall_footprint(others, joined[i]);
    };
    for (const std::size_t i : chosen) {
        const WallLine& wall = walls[i];
        Structure structure{
            Structure::Form::wall, world[wall.id].structure->size, {in_frame_of(wall, footprint(i))}};
        for (const HostedHole& hole : holes) {
            if (auto cut = cut_by_hole(wall, hole)) structure.cuts.push_back(std::move(*cut));
        }
        for (const std::size_t j : near.of(i)) {
            // What two walls have in common belongs to the higher one, or else to the older.
            const WallLine& other = walls[j];
            if (std::pair(-other.top, j) >= std::pair(-wall.top, i) || !wall.shares_height(other) ||
                !joined[i].is_near(joined[j], 8 * (wall.half + other.half)) ||
                !footprints_overlap(footprint(i), footprint(j)))
                continue;
            structure.cuts.push_back({in_frame_of(wall, footprint(j)),
                                      static_cast<float>(other.base - wall.base),
                                      static_cast<float>(other.top - wall.base)});
        }
        set_structure(world, wall.id, std::move(structure));
    }
}

}  // namespace

void settle_building(World& world, const Level& before, bool walls_changed, std::vector<Aabb> places) {
    const std::vector<WallLine> walls = wall_lines(world);
    const std::vector<WallLine> joined = joined_lines(walls);
    const bool had_ground = has_ground_at(world, world.spawn().feet);
    shape_walls(world, walls, joined, places);
    const std::vector<WallLoop> loops = wall_loops(joined);
    settle_slabs(world, loops, walls_changed, places);
    // The room that the start is in is as it was, unless something has changed around it.
    const auto is_as_before = [&](const WallLoop& loop) {
        return is_in_loop(loop, world.spawn().feet) && !meets_any(bounds_of(loop).grown(0.01F), places);
    };
    if (std::ranges::any_of(loops, is_as_before) ? has_automatic_start(world, walls, loops)
                                                 : has_automatic_start(world, before)) {
        world.set_spawn(automatic_start(world, walls, loops));
    } else if (walls_changed) {
        keep_start_clear(world, walls, loops, had_ground);
    }
}

}  // namespace diorama
