#include "editor/building/wall_moves.h"

#include <algorithm>
#include <cmath>

#include "editor/building/openings.h"
#include "editor/collision/obstacles.h"
#include "editor/items/item.h"
#include "editor/wording/in_words.h"
#include "techniques/geometry/separation.h"

namespace diorama {
namespace {

WallLine* line_with_id(std::vector<WallLine>& lines, ObjectId id) {
    const auto found = std::ranges::find(lines, id, &WallLine::id);
    return found == lines.end() ? nullptr : &*found;
}

bool keeps_its_way(const WallLine& before, const WallLine& after) {
    const double shortest = std::min(before.length(), 2 * before.half + 0.1);
    return after.length() >= shortest - joint_gap && glm::dot(before.direction(), after.direction()) > 0;
}

/// Fixed items and loose props within `gap` of a box, each once.
std::vector<ObjectId> furniture_within(const World& world, const Obb& box, float gap) {
    std::vector<ObjectId> found;
    for (const Object* object : world.objects_near(box.bounds().grown(contact_gap))) {
        const auto is_met = [&](const Obb& own) { return separation(own, box).gap < gap; };
        if ((object->kind == Kind::model || object->body) &&
            std::ranges::any_of(occupied_boxes(*object), is_met))
            found.push_back(object->id);
    }
    return found;
}

/// The frame, for a door's leaf.
const Object& piece_with(const World& world, ObjectId id) {
    const Object& object = world[id];
    return object.parent && cuts_a_hole(world[object.parent]) ? world[object.parent]
                                                              : world[whole_item(world, id)];
}

}  // namespace

std::vector<WallLine> with_followers(const std::vector<WallLine>& walls, std::vector<WallLine> moved) {
    const std::size_t leaders = moved.size();
    const auto is_leader = [&](ObjectId id) {
        const WallLine* line = line_with_id(moved, id);
        return line && line < moved.data() + leaders;
    };
    // The list grows, since a wall that has turned about one end takes along those that butt against it.
    for (std::size_t next = 0; next < moved.size(); ++next) {
        const WallLine after = moved[next];
        const WallLine& before = *std::ranges::find(walls, after.id, &WallLine::id);
        for (const WallLine& other : walls) {
            if (other.id == after.id || is_leader(other.id) || !other.shares_height(before)) continue;
            for (const int end : {0, 1}) {
                if (before.distance(other.ends[end]) > joint_gap) continue;
                const auto is_at = [&](int own) {
                    return glm::distance(before.ends[own], other.ends[end]) < joint_gap;
                };
                const bool is_corner = is_at(0) || is_at(1);
                if (is_corner && next >= leaders) continue;
                const auto point =
                    is_corner ? std::optional(after.ends[is_at(0) ? 0 : 1]) : other.crossing(after);
                if (!point || after.distance(*point) > after.half + other.half) continue;
                if (!line_with_id(moved, other.id)) moved.push_back(other);
                line_with_id(moved, other.id)->ends[end] = tidied(*point);
            }
        }
    }
    return moved;
}

std::vector<WallLine> with_wall_shifted(const std::vector<WallLine>& walls, const WallLine& wall,
                                        double offset) {
    std::vector<WallLine> run{wall};
    for (std::size_t next = 0; next < run.size(); ++next) {
        for (const WallLine& other : walls) {
            const auto touches = [&](int end) {
                return std::min(run[next].distance(other.ends[end]), other.distance(run[next].ends[end])) <
                       joint_gap;
            };
            if (!line_with_id(run, other.id) && other.is_parallel(wall) && other.shares_height(wall) &&
                (touches(0) || touches(1)))
                run.push_back(other);
        }
    }
    for (WallLine& line : run) {
        const WallLine before = line;
        for (dvec2& end : line.ends) end += right_of(wall.direction()) * offset;
        const WallLine shifted = line;
        for (const int end : {0, 1}) {
            for (const WallArm& arm : arms_at(walls, before, end)) {
                if (std::abs(std::sin(arm.angle)) > 0.2) line.ends[end] = *shifted.crossing(*arm.wall);
            }
            line.ends[end] = tidied(line.ends[end]);
        }
    }
    return with_followers(walls, std::move(run));
}

std::vector<WallLine> with_corner_moved(const std::vector<WallLine>& walls, const WallLine& wall, int end,
                                        dvec2 to) {
    WallLine moved = wall;
    moved.ends[end] = tidied(to);
    if (moved.length() < least_built) return {moved};
    return with_followers(walls, {moved});
}

void follow_moved_wall(World& world, const std::vector<WallLine>& walls, ObjectId id, const Pose& move) {
    const auto before = std::ranges::find(walls, id, &WallLine::id);
    if (before == walls.end() || !is_standing_wall(world[id])) return;
    WallLine moved = line_of(world[id]);
    if (std::abs(moved.base - before->base) > joint_gap) return;
    for (const int end : {0, 1})
        moved.ends[end] = tidied(on_plan(move.point(at_level(before->ends[end], moved.base))));
    std::vector<WallLine> lines = with_followers(walls, {moved});
    lines.erase(lines.begin());
    const auto can_follow = [&](const WallLine& line) {
        return check_wall(line) && keeps_its_way(line_of(world[line.id]), line);
    };
    if (!std::ranges::all_of(lines, can_follow)) return;
    for (const WallLine& line : lines) set_wall_line(world, line);
}

std::vector<ObjectId> furniture_against(const World& world, std::span<const WallLine> walls) {
    std::vector<ObjectId> items;
    for (const WallLine& wall : walls) {
        for (const ObjectId id : furniture_within(world, wall.box(), contact_gap)) {
            const Object& item = piece_with(world, id);
            if (!cuts_a_hole(item) && !item.parent && is_fixed_item(world, item) &&
                std::ranges::find(items, item.id) == items.end())
                items.push_back(item.id);
        }
    }
    return items;
}

Status check_wall_move(const World& world, std::span<const WallLine> lines,
                       const std::vector<ObjectId>& riders, vec3 shift) {
    std::vector<ObjectId> moving = riders;
    for (const WallLine& line : lines) {
        const Object& wall = world[line.id];
        const WallLine now = line_of(wall);
        moving.push_back(line.id);
        if (!keeps_its_way(now, line)) return fail("a wall would be too short");
        if (Status fit = check_wall(line); !fit) return fit;
        for (const ObjectId child : wall.children) {
            if (!cuts_a_hole(world[child])) continue;
            const WallHole hole = hole_of(world[child], line);
            if (std::abs(hole.at - line.length() / 2) > (line.length() - hole.width) / 2 + joint_gap ||
                hole.sill + hole.height > line.top - line.base + joint_gap)
                return fail("{} would no longer fit in its wall", in_words(world, child));
        }
        const std::vector<ObjectId> already = furniture_within(world, now.box(), -touching_depth);
        for (const ObjectId id : furniture_within(world, line.box(), -touching_depth)) {
            const Object& piece = piece_with(world, id);
            if (piece.parent != line.id && std::ranges::find(already, id) == already.end() &&
                std::ranges::find(riders, piece.id) == riders.end())
                return fail("the wall would cut {}", in_words(world, piece.id));
        }
    }
    ItemObstacles obstacles(world, moving);
    for (const ObjectId rider : riders) {
        const std::vector<Object> family = family_of(world, rider);
        const std::vector<ObjectId> already = obstacles.overlapping(family);
        for (const ObjectId id : obstacles.overlapping(family, {shift})) {
            if (std::ranges::find(already, id) == already.end())
                return fail("the wall would push {} into {}", in_words(world, rider),
                            in_words(world, piece_with(world, id).id));
        }
    }
    return {};
}

}  // namespace diorama
