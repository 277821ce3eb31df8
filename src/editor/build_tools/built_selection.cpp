#include "editor/build_tools/built_selection.h"

#include <algorithm>
#include <cmath>

#include "editor/build_tools/fittings.h"
#include "editor/build_tools/pointing.h"
#include "editor/build_tools/reshape.h"
#include "editor/build_tools/shapes.h"
#include "editor/build_tools/wall_tool.h"
#include "editor/building/wall_moves.h"
#include "editor/editor.h"

namespace diorama {
namespace {

using BuiltGrip = BuiltDrag::Grip;

void begin_built_drag(Editor& editor, const Object& object, BuiltDrag drag) {
    select_built(editor, object.id);
    const World& world = editor.world;
    drag.yaw = world.wall_yaw();
    drag.jumps = editor.history.jumps();
    drag.walls = joined_lines(wall_lines(world));
    if (is_built_shape(object)) drag.box = box_of_shape(object);
    if (cuts_a_hole(object)) drag.box.pose = object.pose;
    if (is_standing_wall(object) && drag.grip == BuiltGrip::body)
        drag.riders = riders_of_wall(editor, drag.walls, object.id);
    editor.state.building.drag = std::move(drag);
    editor.history.begin_gesture();
}

bool press_handle(Editor& editor, const Object& selected, const Ray& ray) {
    if (is_built_shape(selected)) {
        const FaceHandles handles = shape_handles(selected);
        const auto face = handle_at(handles, ray);
        const auto along = face ? point_on(handles, *face, ray) : std::nullopt;
        if (along)
            begin_built_drag(editor, selected,
                             {.grip = BuiltGrip::face, .face = *face, .from = vec3(*along)});
        return along.has_value();
    }
    if (!is_standing_wall(selected) || is_from_above(ray)) return false;
    const std::array<vec3, 3> knobs = wall_knobs(line_of(selected));
    for (int i = 0; i < 3; ++i) {
        const float distance = glm::dot(knobs[i] - ray.origin, ray.direction);
        const auto point = point_on_level(ray, knobs[i].y);
        if (!point || glm::distance(ray.at(distance), knobs[i]) > std::max(0.15F, 0.02F * distance)) continue;
        begin_built_drag(editor, selected,
                         {.grip = i < 2 ? BuiltGrip::corner : BuiltGrip::body,
                          .end = i,
                          .from = at_level(*point, knobs[i].y)});
        return true;
    }
    return false;
}

/// From above, a wall is thin, and its lintels hide its doors.
bool press_on_plan(Editor& editor, vec3 point, double reach) {
    constexpr double corner_grip = 0.18;
    const World& world = editor.world;
    const std::vector<WallLine> walls = wall_lines(world);
    const WallLine* wall = wall_near(walls, point, reach);
    if (!wall) return false;
    const double along = wall->along(on_plan(point));
    const Object* pressed = &world[wall->id];
    for (const ObjectId child : world[wall->id].children) {
        if (!cuts_a_hole(world[child])) continue;
        const WallHole hole = hole_of(world[child], *wall);
        if (std::abs(hole.at - along) < hole.width / 2) pressed = &world[child];
    }
    const int end = along < wall->length() / 2 ? 0 : 1;
    const double from_end = end == 0 ? along : wall->length() - along;
    const bool is_corner = pressed->id == wall->id && from_end < std::min(corner_grip, wall->length() / 4);
    begin_built_drag(editor, *pressed,
                     {.grip = is_corner ? BuiltGrip::corner : BuiltGrip::body, .end = end, .from = point});
    return true;
}

/// Level with the far ends of the walls that meet there, which keeps them square, or on another corner.
dvec2 snapped_corner(const BuiltDrag& drag, dvec2 start, dvec2 shift, double grid) {
    constexpr double reach = 0.12;
    const dvec2 pointed = start + shift;
    dvec2 corner = start + on_grid(shift, grid, drag.yaw);
    const dvec2 across(std::cos(double{drag.yaw}), -std::sin(double{drag.yaw}));
    for (const WallLine& wall : drag.walls) {
        for (const int end : {0, 1}) {
            const dvec2 point = wall.ends[end];
            if (glm::distance(point, pointed) < 1.5 * reach && glm::distance(point, start) > joint_gap)
                return point;
            if (glm::distance(wall.ends[1 - end], start) > joint_gap) continue;
            for (const dvec2 axis : {across, right_of(across)}) {
                if (std::abs(glm::dot(point - pointed, axis)) < reach / 2)
                    corner += axis * glm::dot(point - corner, axis);
            }
        }
    }
    return corner;
}

Status drag_wall(Editor& editor, BuiltDrag& drag, ObjectId id, dvec2 shift) {
    const WallLine& wall = *std::ranges::find(drag.walls, id, &WallLine::id);
    const double grid = editor.settings.grid_step();
    if (drag.grip == BuiltGrip::corner) {
        const dvec2 start = wall.ends[drag.end];
        return move_corner(editor.world, drag.walls, wall, drag.end, drag.reached,
                           snapped_corner(drag, start, shift, grid) - start);
    }
    return shift_wall(editor.world, drag.walls, wall, drag.riders, drag.reached.x,
                      on_grid(cross_of(wall.direction(), shift), grid));
}

Status drag_hole(Editor& editor, const BuiltDrag& drag, const Object& object, const Ray& ray) {
    const std::vector<WallLine> walls = wall_lines(editor.world);
    const WallLine* wall = host_of(object, walls);
    if (!wall) return fail("it is in no wall; grab it to put it into one");
    const vec3 normal = at_level(right_of(wall->direction()), 0);
    const float facing = glm::dot(ray.direction, normal);
    const auto point = std::abs(facing) > 0.2F
                           ? std::optional(on_plan(ray.at(glm::dot(drag.from - ray.origin, normal) / facing)))
                           : point_on_level(ray, drag.from.y);
    if (!point) return {};
    WallHole hole = hole_of(object, *wall);
    const double slide = glm::dot(*point - on_plan(drag.from), wall->direction());
    hole.at = wall->along(on_plan(drag.box.pose.position)) + on_grid(slide, editor.settings.grid_step() / 2);
    return set_hole(editor.world, *wall, within_corners(drag.walls, *wall, hole));
}

Status drag_face(Editor& editor, const BuiltDrag& drag, ObjectId id, const Ray& ray) {
    const auto along = point_on(FaceHandles{drag.box}, drag.face, ray);
    if (!along) return {};
    const double grid = editor.settings.grid_step();
    const double size = 2 * drag.box.half_size[axis_of(drag.face)];
    const double wanted = std::max(on_grid(size + *along - drag.from.x, grid), std::max(grid, 0.02));
    return set_shape_box(editor.world, id,
                         with_face_moved(drag.box, drag.face, static_cast<float>(wanted - size)));
}

}  // namespace

const Object* selected_built(const Editor& editor) {
    const Object* object = editor.world.find(editor.state.building.selected);
    return object && object->structure ? object : nullptr;
}

void select_built(Editor& editor, ObjectId id) {
    clear_selection(editor);
    editor.state.building.selected = editor.world[id].name;
}

FaceHandles shape_handles(const Object& shape) {
    return {box_of_shape(shape), 0.15F};
}

std::array<vec3, 3> wall_knobs(const WallLine& wall) {
    const double y = wall.base + std::min(0.6, (wall.top - wall.base) / 2);
    return {at_level(wall.ends[0], y), at_level(wall.ends[1], y), at_level(wall.middle(), y)};
}

bool press_built(Editor& editor, const Ray& ray) {
    const World& world = editor.world;
    end_built_drag(editor);
    if (!editor.state.selection.ids.empty() && handle_at(selection_gizmo(editor), ray)) return false;
    if (const Object* selected = selected_built(editor); selected && press_handle(editor, *selected, ray))
        return true;
    const auto hit = world.ray(ray, largest_built, {.through_gates = false}).hit;
    const Object* met = hit ? &world[whole_item(world, hit->object)] : nullptr;
    if (is_from_above(ray)) {
        const bool is_on_something = met && (!is_architecture(*met) || is_flight(*met)) &&
                                     (met->kind != Kind::box || met->structure || met->body);
        for (const vec3 point : {hit ? hit->point : ray.origin, ray.origin}) {
            if (press_on_plan(editor, point, is_on_something ? 0 : 0.1)) return true;
        }
    }
    if (!met || met->body || !(is_built_shape(*met) || cuts_a_hole(*met))) return false;
    begin_built_drag(editor, *met, {.from = hit->point});
    return true;
}

void select_wall_along(Editor& editor, const Ray& ray) {
    const auto hit = surface_along(editor.world, ray);
    if (hit && editor.state.selection.ids.empty() && is_standing_wall(editor.world[hit->object]))
        editor.state.building.selected = editor.world[hit->object].name;
}

void drag_built(Editor& editor, const Ray& ray) {
    BuildingState& state = editor.state.building;
    BuiltDrag& drag = *state.drag;
    const Object& object = *selected_built(editor);
    const auto point = point_on_level(ray, drag.from.y);
    const dvec2 shift = point ? *point - on_plan(drag.from) : dvec2(0);
    Status status;
    if (drag.grip == BuiltGrip::face) {
        status = drag_face(editor, drag, object.id, ray);
    } else if (cuts_a_hole(object)) {
        status = drag_hole(editor, drag, object, ray);
    } else if (!point || (!drag.has_moved && glm::length(shift) < 0.04)) {
        return;  // A click is no drag, though the pointer may tremble.
    } else if (is_built_shape(object)) {
        const Pose move{at_level(on_grid(shift, editor.settings.grid_step(), drag.yaw), 0)};
        status = set_shape_box(editor.world, object.id, move * drag.box);
    } else {
        status = drag_wall(editor, drag, object.id, shift);
    }
    drag.has_moved = true;
    state.refusal = status ? "" : status.error().message;
    editor.history.name_step(object.name);
}

void end_built_drag(Editor& editor) {
    const auto drag = std::exchange(editor.state.building.drag, std::nullopt);
    editor.state.building.refusal.clear();
    if (!drag) return;
    editor.history.end_gesture();
}

void put_building_tools_down(Editor& editor) {
    end_built_drag(editor);
    editor.state.building = {editor.state.building.style};
}

void resynchronise_building(Editor& editor) {
    const World& world = editor.world;
    BuildingState& state = editor.state.building;
    std::vector<ObjectId>& ids = editor.state.selection.ids;
    const auto is_built = [&](ObjectId id) { return world[id].structure && !world[id].body; };
    if (ids.size() == 1 && is_built(ids.front())) select_built(editor, ids.front());
    // Furniture is arranged without the doors that a box of selection has taken in.
    std::erase_if(ids, [&](ObjectId id) { return is_built(id) && !is_built_shape(world[id]); });
    if (!ids.empty() || editor.state.hand || !selected_built(editor)) state.selected.clear();
    if (state.walls) resynchronise_sketch(world, *state.walls);
    if (state.drag) {
        const auto is_gone = [&](const WallLine& wall) {
            return !world.find(wall.id) || !is_standing_wall(world[wall.id]);
        };
        if (state.selected.empty() || state.drag->jumps != editor.history.jumps() ||
            std::ranges::any_of(state.drag->walls, is_gone) ||
            !std::ranges::all_of(state.drag->riders, [&](ObjectId id) { return world.find(id) != nullptr; }))
            end_built_drag(editor);
    }
}

}  // namespace diorama
