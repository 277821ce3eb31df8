#include "editor/building/wall_heights.h"

#include <algorithm>
#include <cmath>

#include "core/frame_cuts.h"
#include "editor/building/wall_loops.h"

namespace diorama {
namespace {

/// An outer wall that is made lower than this is meant as a parapet.
constexpr double lowest_room = 2;

std::vector<WallLoop> roofed_loops(const World& world, const std::vector<WallLine>& walls, double base) {
    std::vector<WallLoop> loops = wall_loops(joined_lines(walls));
    std::erase_if(loops, [&](const WallLoop& loop) {
        const auto is_its_ceiling = [&](ObjectId id) {
            const Object* object = &world[id];
            return has_form(*object, Structure::Form::ceiling) &&
                   std::abs(object->pose.position.y - loop.top) < 0.01 &&
                   std::ranges::binary_search(object->structure->walls, world[loop.walls.front()].name) &&
                   object->structure->outlines == loop.ceiling_outlines;
        };
        return std::abs(loop.base - base) > joint_gap ||
               std::ranges::none_of(world.ids_with(Trait::built), is_its_ceiling);
    });
    return loops;
}

bool stands_in_loop(const WallLine& wall, const WallLoop& loop) {
    return std::ranges::find(loop.walls, wall.id) != loop.walls.end() ||
           (std::abs(wall.base - loop.base) < joint_gap &&
            is_within_outlines(loop.ceiling_outlines, wall.middle()));
}

/// Whether `test` holds for a point on either face, tried every 10 cm.
template <typename Test>
bool any_beside(const WallLine& wall, double beyond, const Test& test) {
    const int steps = static_cast<int>(wall.length() / 0.1) + 1;
    const dvec2 aside = right_of(wall.direction()) * (wall.half + beyond);
    for (int step = 0; step < steps; ++step) {
        const dvec2 at = wall.at(wall.length() * (step + 0.5) / steps);
        if (test(at + aside) || test(at - aside)) return true;
    }
    return false;
}

bool is_outer_wall(const WallLine& wall, const std::vector<WallLoop>& loops) {
    return any_beside(wall, 0.02, [&](dvec2 at) {
        return std::ranges::none_of(
            loops, [&](const WallLoop& loop) { return is_within_outlines(loop.outlines, at); });
    });
}

Status check_floor_above(const World& world, const std::vector<WallLine>& walls,
                         const std::vector<WallLine>& raised, const std::vector<const WallLoop*>& rooms,
                         double top) {
    const double base = raised.front().base;
    const auto refusal = [&](double level) {
        return fail("it would pass through the floor above, which is {:.2f} m up", level - base);
    };
    const auto is_passed = [&](double level, double old_top) {
        return level > old_top - joint_gap && level < top - joint_gap;
    };
    for (const WallLoop* room : rooms) {
        for (const WallLine& upper : walls) {
            if (is_passed(upper.base, room->top) && is_within_outlines(room->outlines, upper.middle()))
                return refusal(upper.base);
        }
    }
    const auto survey = world.survey();
    if (!survey) return {};
    for (const Storey& storey : survey->storeys) {
        const auto is_under_it = [&](dvec2 at) { return is_indoors(storey.plan, at_level(at, 0)); };
        for (const WallLine& wall : raised) {
            if (is_passed(storey.floor_y, wall.top) && any_beside(wall, 0, is_under_it))
                return refusal(storey.floor_y);
        }
    }
    return {};
}

}  // namespace

Result<std::vector<WallLine>> with_wall_top(const World& world, const WallLine& wall, double top) {
    std::vector<WallLine> lines{wall};
    if (std::abs(top - wall.top) < 1e-4) return lines;
    const std::vector<WallLine> walls = wall_lines(world);
    const std::vector<WallLoop> loops = roofed_loops(world, walls, wall.base);
    const bool lowers_room = top < wall.top && top - wall.base >= lowest_room && is_outer_wall(wall, loops);
    std::vector<const WallLoop*> rooms;
    // The list grows, since a wall between two rooms takes both ceilings along.
    for (std::size_t next = 0; next < lines.size(); ++next) {
        const WallLine line = lines[next];
        for (const WallLoop& loop : loops) {
            const bool follows =
                lowers_room ? std::abs(loop.top - line.top) < joint_gap : top > loop.top + 1e-4;
            if (!follows || !stands_in_loop(line, loop) || std::ranges::find(rooms, &loop) != rooms.end())
                continue;
            rooms.push_back(&loop);
            for (const WallLine& other : walls) {
                const bool reaches =
                    other.top > std::min(top, loop.top) - joint_gap && other.top < loop.top + joint_gap;
                if (reaches && stands_in_loop(other, loop) &&
                    std::ranges::find(lines, other.id, &WallLine::id) == lines.end())
                    lines.push_back(other);
            }
        }
    }
    if (const Status free = check_floor_above(world, walls, lines, rooms, top); !free) return free.error();
    for (WallLine& line : lines) line.top = top;
    return lines;
}

}  // namespace diorama
