#include "editor/build_tools/reshape.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "editor/build_tools/fittings.h"
#include "editor/build_tools/shapes.h"
#include "editor/building/wall_heights.h"
#include "editor/building/wall_loops.h"
#include "editor/building/wall_moves.h"
#include "editor/editor.h"

namespace diorama {
namespace {

/// In steps that no furniture is thin enough to be passed over.
int steps_over(double distance) {
    return static_cast<int>(std::clamp(std::ceil(std::abs(distance) / 0.05 - 1e-6), 1.0, 400.0));
}

/// How far it can go, and why not further.
std::pair<double, Status> free_shift(const World& world, const std::vector<WallLine>& walls,
                                     const WallLine& wall, const std::vector<ObjectId>& riders, double from,
                                     double to) {
    const int steps = steps_over(to - from);
    double reached = from;
    for (int step = 1; step <= steps; ++step) {
        const double offset = tidied(from + (to - from) * step / steps);
        const vec3 shift = at_level(right_of(wall.direction()) * (offset - from), 0);
        if (Status free = check_wall_move(world, with_wall_shifted(walls, wall, offset), riders, shift);
            !free)
            return {reached, free};
        reached = offset;
    }
    return {reached, {}};
}

Status shift_all_the_way(Editor& editor, const std::vector<WallLine>& walls, const WallLine& wall,
                         double offset) {
    const std::vector<ObjectId> riders = riders_of_wall(editor, walls, wall.id);
    if (Status free = free_shift(editor.world, walls, wall, riders, 0, offset).second; !free) return free;
    double reached = 0;
    return shift_wall(editor.world, walls, wall, riders, reached, offset);
}

Status set_wall_length(Editor& editor, const Object& wall, double length) {
    const double gain = length - measures_of(editor, wall).length;
    if (std::abs(gain) < 1e-4) return {};
    const std::vector<WallLine> walls = joined_lines(wall_lines(editor.world));
    const WallLine& own = *std::ranges::find(walls, wall.id, &WallLine::id);
    const int end = arms_at(walls, own, 0).empty() && !arms_at(walls, own, 1).empty() ? 0 : 1;
    const dvec2 shift = -own.inward(end) * gain;
    for (const WallArm& arm : arms_at(walls, own, end)) {
        if (std::abs(std::sin(arm.angle)) > 0.2)
            return shift_all_the_way(editor, walls, *arm.wall, cross_of(arm.wall->direction(), shift));
    }
    dvec2 reached(0);
    return move_corner(editor.world, walls, own, end, reached, shift);
}

/// `side` is 0 for its left.
Status set_wall_clearance(Editor& editor, const Object& wall, int side, double distance) {
    const std::optional<double> now = measures_of(editor, wall).clear.at(side);
    if (!now) return fail("no wall faces that side of {}", wall.name);
    const std::vector<WallLine> walls = joined_lines(wall_lines(editor.world));
    return shift_all_the_way(editor, walls, *std::ranges::find(walls, wall.id, &WallLine::id),
                             (distance - *now) * (side == 0 ? 1 : -1));
}

Status set_wall_section(World& world, const Object& wall, const WallChange& change) {
    const WallLine old = line_of(wall);
    auto lines = with_wall_top(world, old, change.height ? old.base + tidied(*change.height) : old.top);
    if (!lines) return lines.error();
    if (change.thickness) lines->front().half = tidied(*change.thickness) / 2;
    if (Status free = check_wall_move(world, *lines, {}, vec3(0)); !free) return free;
    for (const WallLine& line : *lines) set_wall_line(world, line);
    return {};
}

/// With all that is under it.
void put_back(World& world, ObjectId id, const std::map<ObjectId, ObjectSpec>& built,
              const ChangeLog& changes) {
    if (const auto old = built.find(id); old != built.end() && world[id].structure != old->second.structure)
        world.remake(id, old->second);
    if (const auto pose = changes.pose_before(id); pose && world[id].pose != *pose) world.place(id, *pose);
    for (const ObjectId child : world[id].children) put_back(world, child, built, changes);
}

}  // namespace

std::vector<ObjectId> riders_of_wall(const Editor& editor, const std::vector<WallLine>& walls,
                                     ObjectId wall) {
    const WallLine& own = *std::ranges::find(walls, wall, &WallLine::id);
    std::vector<WallLine> run = with_wall_shifted(walls, own, 0);
    std::erase_if(run, [&](const WallLine& line) { return !line.is_parallel(own); });
    std::vector<ObjectId> riders = furniture_against(editor.world, run);
    const std::vector<ObjectId> carried = editor.state.stacks.carried_by(editor.world, riders);
    riders.insert(riders.end(), carried.begin(), carried.end());
    return riders;
}

Status shift_wall(World& world, const std::vector<WallLine>& walls, const WallLine& wall,
                  const std::vector<ObjectId>& riders, double& reached, double wanted) {
    const auto [offset, status] = free_shift(world, walls, wall, riders, reached, wanted);
    if (std::abs(offset - reached) < 1e-6) return status;
    for (const WallLine& line : with_wall_shifted(walls, wall, offset)) set_wall_line(world, line);
    const Pose move{at_level(right_of(wall.direction()) * (offset - reached), 0)};
    for (const ObjectId id : riders)
        world.place(id, {move.point(world[id].pose.position), world[id].pose.rotation});
    reached = offset;
    return status;
}

Status move_corner(World& world, const std::vector<WallLine>& walls, const WallLine& wall, int end,
                   dvec2& reached, dvec2 wanted) {
    if (glm::distance(reached, wanted) < 1e-6) return {};
    const int steps = steps_over(glm::distance(reached, wanted));
    std::vector<WallLine> lines;
    for (int step = 1; step <= steps; ++step) {
        lines = with_corner_moved(walls, wall, end,
                                  wall.ends[end] + glm::mix(reached, wanted, 1.0 * step / steps));
        if (Status free = check_wall_move(world, lines, {}, vec3(0)); !free) return free;
    }
    for (const WallLine& line : lines) set_wall_line(world, line);
    reached = wanted;
    return {};
}

WallMeasures measures_of(const Editor& editor, const Object& wall) {
    const std::vector<WallLine> walls = joined_lines(wall_lines(editor.world));
    const WallLine& own = *std::ranges::find(walls, wall.id, &WallLine::id);
    const dvec2 right = right_of(own.direction());
    WallMeasures measures{own.length()};
    if (editor.state.building.style.by_inside) {
        const auto is_indoors = [&](double side) {
            const vec2 beside = own.middle() + right * (side * (own.half + 0.02));
            return std::ranges::any_of(editor.world.ids_with(Trait::built), [&](ObjectId id) {
                const Object* floor = &editor.world[id];
                return has_form(*floor, Structure::Form::floor) &&
                       std::abs(floor->pose.position.y - own.base) < 0.01 &&
                       is_within_outlines(floor->structure->outlines, beside);
            });
        };
        const auto face = [&](double side) {
            return std::pair(!is_indoors(side), face_length(walls, own, side));
        };
        measures.length = std::min(face(-1), face(1)).second;
    }
    for (const WallLine& other : walls) {
        const double across = own.across(other.middle());
        const double distance = std::abs(across) - own.half - other.half;
        const bool faces = std::abs(own.along(other.middle()) - own.length() / 2) <
                           (own.length() + other.length()) / 2 - 0.2;
        std::optional<double>& clear = measures.clear[across > 0 ? 1 : 0];
        if (distance > 0 && faces && own.is_parallel(other) && own.shares_height(other))
            clear = std::min(distance, clear.value_or(distance));
    }
    return measures;
}

Status reshape_wall(Editor& editor, const Object& wall, const WallChange& change) {
    World& world = editor.world;
    std::map<ObjectId, ObjectSpec> before;
    for (const ObjectId id : world.ids_with(Trait::built))
        before.emplace(id, static_cast<const ObjectSpec&>(world[id]));
    Status status;
    if (change.height || change.thickness) status = set_wall_section(world, wall, change);
    if (status && change.length) status = set_wall_length(editor, wall, *change.length);
    for (const int side : {0, 1}) {
        if (const auto clear = change.clear.at(side); status && clear)
            status = set_wall_clearance(editor, wall, side, *clear);
    }
    if (status) return status;
    for (const Object* object : world.objects()) {
        if (!object->parent) put_back(world, object->id, before, editor.history.changes);
    }
    return status;
}

Result<vec3> resize_structure(World& world, const Object& object, vec3 size) {
    if (is_built_shape(object)) {
        const Status resized = resize_shape(world, object.id, size);
        return resized ? Result(size) : resized.error();
    }
    const std::vector<WallLine> walls = wall_lines(world);
    const WallLine* wall = cuts_a_hole(object) ? host_of(object, walls) : nullptr;
    if (!wall) return fail("'{}' takes its size from the walls; drag one, or use dimension", object.name);
    if (std::min(size.x, size.y) < least_built) return fail("each edge is at least {} m", least_built);
    const auto thickness = static_cast<float>(2 * wall->half);
    const float depth = thickness + (object.model ? 2 * frame_proud : 0);
    if (size.z != 0 && (size.z < thickness - 0.001F || size.z > depth + 0.001F)) {
        return fail(
            "'{}' is as deep as its wall is thick, {:g} m; give that depth, or use dimension on the wall",
            object.name, thickness);
    }
    WallHole hole = hole_of(object, *wall);
    hole.width = size.x;
    hole.height = size.y;
    const Status resized = set_hole(world, *wall, hole);
    return resized ? Result(vec3(size.x, size.y, depth)) : resized.error();
}

}  // namespace diorama
